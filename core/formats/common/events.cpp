#include "core/formats/common/events.h"

#include <cmath>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

namespace zs {

Nanos timeFrom(double nanos) {
    return std::abs(nanos) <= static_cast<double>(kTimeLimit) ? std::llround(nanos) : kBadTime;
}

bool checkTime(TraceBuilder& builder, Nanos time) {
    const bool isValid = time >= -kTimeLimit && time <= kTimeLimit;
    if (!isValid)
        builder.trace().problems.report(problem::kBadValue, std::nullopt, "an event with no time within 126 years");
    return isValid;
}

void addZone(TraceBuilder& builder, TrackId track, TimeRange time, const ZoneFacts& facts) {
    if (!checkTime(builder, time.start) || !checkTime(builder, time.end)) return;
    if (time.end < time.start) builder.trace().problems.report(problem::kEndsBeforeStart, std::nullopt);
    builder.stage(track, {.time = time.start, .duration = std::max<Nanos>(time.length(), 0), .facts = facts});
}

void addInstant(TraceBuilder& builder, TrackId track, Nanos time, StringId name, ArgsId args, StringId category) {
    if (checkTime(builder, time))
        builder.addMessage({.time = time,
                            .args = args,
                            .thread = track,
                            .text = name,
                            .category = category,
                            .kind = MessageKind::Instant});
}

void addSample(TraceBuilder& builder, TrackId thread, SampleSetId set, Sample sample) {
    Trace& trace = builder.trace();
    if (!checkTime(builder, sample.time)) return;
    if (sample.weight < 0 || sample.weight > kTimeLimit)
        return trace.problems.report(problem::kBadValue, std::nullopt,
                                     "a sample whose weight is negative or too large");
    if (trace.sampleSet(set).hasTimes) builder.cover(sample.time, sample.time);
    if (sample.stack == StackId::None) sample.stack = trace.stacks.intern({.function = builder.intern("(no stack)")});
    trace.tracks[raw(thread)].listFor(set).samples.push(sample);
}

SampleSet setOfPerfEvent(std::string_view event) {
    const std::size_t colon = event.rfind(':');
    if (colon != std::string_view::npos && event.find_first_not_of("ukhIGHpPSDWe", colon + 1) == std::string_view::npos)
        event = event.substr(0, colon);
    if (event.empty() || event.starts_with("cpu-clock") || event.starts_with("task-clock")) return SampleSet::running();
    if (event == "sched:sched_switch" || event == "context-switches" || event == "cs") return SampleSet::waits();
    SampleSet set{.name = std::string(event), .unit = SampleUnit::Count};
    repairUtf8(set.name);
    return set;
}

TrackId soleThread(TraceBuilder& builder, std::string_view name) {
    const TrackId thread = builder.thread(builder.process({}), {});
    builder.trace().tracks[raw(thread)].name = builder.intern(name);
    builder.trace().processes[raw(builder.process({}))].name = builder.intern("Profile");
    return thread;
}

Ident identOf(TraceBuilder& builder, std::string_view text) {
    const std::optional<std::int64_t> number = parseWhole<std::int64_t>(text);
    return number || text.empty() ? Ident{number.value_or(0)} : Ident{.text = builder.intern(text), .isText = true};
}

std::string pathOfUrl(std::string_view url) {
    if (!url.starts_with("file:///")) return std::string(url);
    url.remove_prefix(url.size() > 9 && url[9] == ':' ? 8 : 7);  // a drive's letter has no slash before it
    std::string path;
    for (std::size_t at = 0; at < url.size(); ++at) {
        const auto byte =
            url[at] == '%' && at + 2 < url.size() ? parseWhole<std::uint8_t>(url.substr(at + 1, 2), 16) : std::nullopt;
        path += byte ? static_cast<char>(*byte) : url[at];
        at += byte ? 2 : 0;
    }
    repairUtf8(path);
    return path;
}

void requireEvents(TraceBuilder& builder, std::string_view what) {
    const Trace& trace = builder.trace();
    const bool hasSamples =
        std::ranges::any_of(trace.tracks, [](const Track& track) { return !track.samples.empty(); });
    if (hasSamples || builder.bounds().start <= builder.bounds().end) return;
    const char* const why = trace.problems.count(problem::kCutOff) > 0 ? "is cut off before anything that can be shown"
                            : trace.problems.empty()                   ? "holds no events"
                                                                       : "holds no event that can be read";
    throw Error(fmt::format("it is {} that {}{}", what, why,
                            trace.problems.empty() ? "" : " (" + trace.problems.list()[0].message + ")"));
}

void forEachLine(ByteSource& source, const LoadOptions& options,
                 const std::function<void(std::string_view, std::uint64_t)>& visit) {
    ReadBuffer input(source, options.chunkBytes);
    for (std::uint64_t offset = input.offset(); const auto line = input.line(); offset = input.offset()) {
        throwIfStopped(options.stop);
        visit(offset == 0 && line->starts_with(kByteOrderMark) ? line->substr(kByteOrderMark.size()) : *line, offset);
    }
}

std::vector<std::string_view> linesOf(std::string_view head) {
    const bool isAll = head.size() < kHeadBytes;
    if (head.starts_with(kByteOrderMark)) head.remove_prefix(kByteOrderMark.size());
    std::vector<std::string_view> lines;
    while (!head.empty()) {
        const std::size_t end = head.find_first_of("\r\n");
        if (!trimmed(head.substr(0, end)).empty() && (end != std::string_view::npos || isAll))
            lines.push_back(head.substr(0, end));
        head.remove_prefix(std::min(end, head.size() - 1) + 1);
    }
    return lines;
}

bool BinaryReader::has(std::size_t count) {
    while (input.bytes().size() < count && input.more()) throwIfStopped(stop_);
    return input.bytes().size() >= count;
}

std::string_view BinaryReader::bytes(std::size_t count) {
    if (!has(count)) throw CutOff();
    const std::string_view taken = input.bytes().substr(0, count);
    input.consume(count);
    return taken;
}

std::string_view BinaryReader::rest() {
    has(SIZE_MAX);
    return input.bytes();
}

}  // namespace zs
