// The profiles.json of QProfile, a profiler for Delphi: totals for each chain of calls.
#include <absl/numeric/int128.h>
#include <fmt/core.h>
#include <re2/re2.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/builder/call_chains.h"
#include "core/formats/format.h"
#include "core/formats/qprofile/repair.h"
#include "core/io/memory.h"
#include "core/io/read_buffer.h"

namespace zs::qprofile {
namespace {

using Json = nlohmann::json;

/// In two parts, since a count of ticks may have more digits than a double holds.
struct Number {
    std::uint64_t whole = 0;
    double fraction = 0;

    [[nodiscard]] double real() const { return static_cast<double>(whole) + fraction; }
    bool operator==(const Number&) const = default;
};

class Importer {
public:
    Importer(TraceBuilder& builder, const std::stop_token& stop)
        : builder_(builder), trace_(builder.trace()), stop_(stop) {}

    void read(const Json& file) {
        if (!file.is_array() && !file.contains("threads"))
            throw Error("it starts as a QProfile file, but has no \"threads\" list");
        const std::span<const Json> threads =
            file.is_array() ? file.get_ref<const Json::array_t&>() : listAt(file, "threads");
        // Early versions write only the list, in which the main thread has what holds for all.
        const auto first = std::ranges::find_if(threads, [](const Json& thread) { return thread.contains("freq"); });
        const Json& root = file.is_array() && first != threads.end() ? *first : file;
        const ProcessId process = builder_.addProcess({.pid = {.isText = true}, .name = builder_.intern("Program")});
        const std::optional<Number> main = numberAt(root, "mainThreadId");
        for (const Json& thread : threads) {
            if (!thread.is_object()) {
                reportBad("a thread that is not an object");
                continue;
            }
            chooseUnit(root, thread);
            const std::optional<Number> id = numberAt(thread, "threadId");
            const TrackId track =
                builder_.thread(process, {.number = static_cast<std::int64_t>(id.value_or(Number()).whole)});
            trace_.tracks[raw(track)].isMain =
                (id && id == main) || (thread.contains("mainThread") && thread["mainThread"] == true);
            readSpan(thread, trace_.tracks[raw(track)].life);
            readChains(thread, track);
        }
        // A file that shows the fault once cannot be trusted with any minimum of 0.
        for (CallChain& chain : chains_) {
            if (writesWrongMin_ && chain.totals.min == 0 && chain.totals.total != 0) chain.totals.min.reset();
        }
        addCallChains(trace_, chains_);
    }

private:
    void reportBad(std::string_view what) { trace_.problems.report(problem::kBadValue, std::nullopt, what); }

    std::span<const Json> listAt(const Json& object, const char* key) {
        const auto found = object.find(key);
        if (found == object.end() || found->is_null()) return {};
        if (found->is_array()) return found->get_ref<const Json::array_t&>();
        reportBad(fmt::format("\"{}\" is not a list", key));
        return {};
    }

    std::optional<Number> numberAt(const Json& object, const char* key) {
        const auto found = object.find(key);
        if (found == object.end() || found->is_null()) return std::nullopt;
        const double value = found->is_number()   ? found->get<double>()
                             : found->is_string() ? parseReal(found->get_ref<const std::string&>()).value_or(-1)
                                                  : -1;
        if (value >= 0 && value <= static_cast<double>(kTimeLimit)) {
            if (found->is_number_integer()) return Number{found->get<std::uint64_t>()};
            return Number{static_cast<std::uint64_t>(value), value - std::floor(value)};
        }
        reportBad(fmt::format("\"{}\" is not a number from 0 up", key));
        return std::nullopt;
    }

    std::optional<Nanos> timeAt(const Json& object, const char* key, double times = 1) {
        const std::optional<Number> value = numberAt(object, key);
        if (!value) return std::nullopt;
        if (!unitsPerSecond_)
            throw Error("it is a QProfile file with no \"freq\", so its ticks cannot be turned into time");
        const double nanos = value->real() * times * 1e9 / unitsPerSecond_->real();
        if (nanos >= static_cast<double>(kTimeLimit)) {
            reportBad(fmt::format("\"{}\" is beyond 126 years", key));
            return std::nullopt;
        }
        if (times != 1 || unitsPerSecond_->fraction != 0) return std::llround(nanos);
        const absl::uint128 scaled = absl::uint128(value->whole) * 1'000'000'000 + std::llround(value->fraction * 1e9);
        return std::min(static_cast<Nanos>((scaled + unitsPerSecond_->whole / 2) / unitsPerSecond_->whole), kTimeLimit);
    }

    void chooseUnit(const Json& root, const Json& thread) {
        // Not a copy, which would recurse through a value of any depth.
        static const Json usual = "default";
        const Json& unit = thread.contains("timeUnit") ? thread["timeUnit"]
                           : root.contains("timeUnit") ? root["timeUnit"]
                                                       : usual;
        if (unit != "ms" && unit != "default")
            throw Error("it is a QProfile file whose \"timeUnit\" is neither \"default\" nor \"ms\"");
        unitsPerSecond_ = unit == "ms" ? Number{1000} : numberAt(thread.contains("freq") ? thread : root, "freq");
        if (unitsPerSecond_ == Number()) unitsPerSecond_.reset();
    }

    void readSpan(const Json& thread, Life& life) {
        for (const char* key : {"startTime", "latestTime"}) {
            const std::optional<Nanos> time = timeAt(thread, key);
            // A thread that has finished no call has no latest time yet.
            if (!time || (life.start && time == 0)) continue;
            builder_.cover(*time, *time);
            life = {std::min(*time, life.start.value_or(*time)), std::max(*time, life.end.value_or(*time))};
        }
    }

    void readChains(const Json& thread, TrackId track) {
        std::vector<std::span<const Json>> waiting{listAt(thread, "chains")};
        while (!waiting.empty()) {
            throwIfStopped(stop_);
            std::span<const Json>& rest = waiting.back();
            if (rest.empty()) {
                waiting.pop_back();
                continue;
            }
            const Json& entry = rest.front();
            rest = rest.subspan(1);
            if (!entry.is_object()) {
                reportBad("a chain that is not an object");
                continue;
            }
            limit::require(limit::kRows, waiting.size());
            CallChain& chain = chains_.emplace_back(CallChain{track, totalsOf(entry)});
            chain.totals.depth = static_cast<std::uint32_t>(waiting.size() - 1);
            for (const Json& origin : listAt(entry, "refs")) chain.origins.push_back(nameOf(origin));
            waiting.push_back(listAt(entry, "children"));
        }
    }

    StringId nameOf(const Json& name) {
        if (name.is_string()) return builder_.intern(name.get_ref<const std::string&>());
        reportBad("a name that is not text");
        return StringId::Empty;
    }

    CallTotals totalsOf(const Json& entry) {
        const std::optional<Number> runs = numberAt(entry, "runs");
        if (!entry.contains("runs")) reportBad("a chain with no \"runs\"");
        CallTotals chain{.site = builder_.site(nameOf(entry.contains("name") ? entry["name"] : kNull)),
                         .runs = std::min<std::uint64_t>(runs.value_or(Number()).whole, 1'000'000'000'000'000),
                         .total = timeAt(entry, "totalTime"),
                         .min = timeAt(entry, "minTime"),
                         .max = timeAt(entry, "maxTime"),
                         .firstStart = timeAt(entry, "firstTime"),
                         .lastStart = timeAt(entry, "lastStartTime"),
                         .recursion = static_cast<std::uint32_t>(std::min<std::uint64_t>(
                             numberAt(entry, "maxNestLevel").value_or(Number()).whole, UINT32_MAX))};
        if (!chain.total && runs) chain.total = timeAt(entry, "avgTime", runs->real());
        if (chain.runs == 1) {
            if (!chain.total) chain.total = chain.max;
            writesWrongMin_ = writesWrongMin_ || (chain.min == 0 && chain.total > 0);
            if (chain.total) chain.min = chain.max = chain.total;
        }
        return chain;
    }

    static inline const Json kNull;
    TraceBuilder& builder_;
    Trace& trace_;
    const std::stop_token& stop_;
    std::optional<Number> unitsPerSecond_;
    bool writesWrongMin_ = false;
    std::vector<CallChain> chains_;
};

}  // namespace

Confidence recognises(std::string_view head) {
    static const RE2 kStart(
        R"re(^(\xEF\xBB\xBF)?\s*\{(\s*"\w+"\s*:\s*("[^"]*"|[\w.+-]+)\s*,)*\s*("mainThreadId"|"threads"\s*:\s*\[\s*\{\s*"(threadId|chains|freq|startTime|latestTime)"))re",
        RE2::Latin1);
    static const RE2 kList(
        R"re(^(\xEF\xBB\xBF)?\s*\[\s*\{(\s*"\w+"\s*:\s*("[^"]*"|[\w.,+-]+)\s*,)*\s*"chains"\s*:\s*\[)re", RE2::Latin1);
    const re2::StringPiece start(head.data(), head.size());
    const bool isList = RE2::PartialMatch(start, kList) && RE2::PartialMatch(start, R"re("(threadId|runs)")re");
    return onlyIf(
        (isList || RE2::PartialMatch(start, kStart)) && head.find("\"traceEvents\"") == std::string_view::npos,
        Confidence::Likely);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    ReadBuffer input(source, options.chunkBytes);
    while (input.more()) throwIfStopped(options.stop);
    // It is parsed whole, at about ten times its size.
    requireMemory(10 * input.bytes().size(), "Free some, and open it again.");
    std::string text(input.bytes());
    if (repairUtf8(text)) builder.trace().problems.report(problem::kInvalidUtf8, std::nullopt);
    text = repairJson(text, builder.trace().problems);
    try {
        Importer(builder, options.stop).read(Json::parse(text));
    } catch (const Json::parse_error& error) {
        if (error.byte > text.size()) throw Error("it is a QProfile file that is cut off");
        const std::string_view before = std::string_view(text).substr(0, error.byte);
        throw Error(fmt::format("it is a QProfile file that is not valid JSON at line {} (byte {})",
                                std::ranges::count(before, '\n') + 1, error.byte));
    } catch (const Json::out_of_range&) {
        throw Error("it is a QProfile file with a number too large to read");
    }
}

}  // namespace zs::qprofile
