#include "core/formats/chrome/event_text.h"

#include <fmt/compile.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace zs::chrome {

std::string jsonString(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

EventText::EventText(const Trace& trace, ByteSink& out) : trace_(trace), out_(out) {
    text_ = R"({"displayTimeUnit":"ns",)";
    if (trace.info.clockBase != 0) text_ += fmt::format(R"("baseTimeNanoseconds":{},)", trace.info.clockBase);
    if (const auto& part = trace.info.excerpt)
        text_ += fmt::format(R"("partStartNanoseconds":{},"partEndNanoseconds":{},)", part->start, part->end);
    text_ += R"("traceEvents":[)";
}

EventText& EventText::begin(char phase, std::string_view place) {
    constexpr std::size_t kBatch = std::size_t{1} << 16;
    if (text_.size() > kBatch) {
        out_.write(text_);
        text_.clear();
    }
    text_.append(std::exchange(isFirst_, false) ? "\n" : "},\n")
        .append(R"({"ph":")")
        .append(1, phase)
        .append("\",")
        .append(place);
    return *this;
}

EventText& EventText::member(std::string_view key, std::string_view json) {
    text_.append(",\"").append(key).append("\":").append(json);
    return *this;
}

EventText& EventText::time(std::string_view key, Nanos value) {
    std::array<char, 32> digits{};
    char* end = fmt::format_to(digits.data(), FMT_COMPILE("{}{}"), value < 0 ? "-" : "", std::abs(value) / 1000);
    if (value % 1000 != 0) end = fmt::format_to(end, FMT_COMPILE(".{:03}"), std::abs(value) % 1000);
    return member(key, {digits.data(), end});
}

const std::string& EventText::quotedString(StringId id) {
    constexpr std::size_t kMostKept = 100'000;
    if (quoted_.size() > kMostKept) quoted_.clear();
    std::string& text = quoted_[id];
    if (text.empty()) text = jsonString(trace_.strings[id]);
    return text;
}

std::string EventText::valueText(const ArgValue& value) {
    if (value.type == ArgType::Text) return quotedString(static_cast<StringId>(value.bits));
    std::string text = value.toString(trace_.strings);
    if (value.type != ArgType::Real) return text;
    if (!std::isfinite(std::bit_cast<double>(value.bits))) return jsonString(text);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

EventText& EventText::args(ArgsId id, std::span<const std::pair<std::string_view, std::string>> more) {
    if (id == ArgsId::None && more.empty()) return *this;
    const std::vector<Arg> args = trace_.args.list(id);
    const auto keyOf = [&](const Arg& arg) { return shortKey(trace_.strings[arg.key]); };
    char separator = '{';
    member("args", {});
    const auto add = [&](std::string_view key, std::string_view json) {
        text_.append(1, std::exchange(separator, ',')).append(jsonString(key)).append(":").append(json);
    };
    // A flattened key reads back as itself, so the nesting is not built again.
    for (const Arg& arg : args) add(keyOf(arg), valueText(arg.value));
    for (const auto& [key, json] : more) {
        if (std::ranges::find(args, key, keyOf) == args.end()) add(key, json);
    }
    text_ += '}';
    return *this;
}

void EventText::finish() {
    out_.write(text_ + (isFirst_ ? "]}\n" : "}\n]}\n"));
    out_.finish();
}

}  // namespace zs::chrome
