#include "app/arguments.h"

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/model/labels.h"

namespace zs::app {

TimeRange parseRange(std::string_view text) {
    const std::size_t dots = text.find("..");
    const auto side = [](std::string_view part, Nanos open) { return part.empty() ? open : parseDuration(part); };
    if (dots != std::string_view::npos) {
        const std::optional<Nanos> from = side(text.substr(0, dots), 0);
        const std::optional<Nanos> to = side(text.substr(dots + 2), kTimeLimit);
        if (from && to && *from <= *to) return {*from, *to};
    }
    throw UsageError("--range takes FROM..TO with units, the earlier first, such as 1.5s..1750ms");
}

TimeRange rangeIn(const Trace& trace, const std::optional<std::string>& range) {
    if (!range) return kAllTime;
    trace.requireTimes("--range cannot apply");
    const TimeRange relative = parseRange(*range);
    const auto absolute = [&](Nanos time) { return std::clamp(trace.bounds.start + time, -kTimeLimit, kTimeLimit); };
    return {absolute(relative.start), absolute(relative.end)};
}

std::set<TrackId> threadsNamed(const Trace& trace, const std::string& wanted) {
    std::set<TrackId> named;
    for (std::uint32_t index = 0; index < trace.tracks.size(); ++index) {
        const Track& track = trace.tracks[index];
        if (track.kind == TrackKind::Thread &&
            (trackName(trace, TrackId{index}) == wanted || identText(trace, track.tid) == wanted))
            named.insert(TrackId{index});
    }
    return named;
}

std::set<TrackId> threadsOtherThan(Console& console, const Trace& trace, const std::string& wanted) {
    const std::set<TrackId> named = threadsNamed(trace, wanted);
    if (named.empty()) console.err << "note: no thread has that name or id\n";
    std::set<TrackId> others;
    for (std::uint32_t index = 0; index < trace.tracks.size(); ++index) {
        if (!named.contains(TrackId{index})) others.insert(TrackId{index});
    }
    return others;
}

std::optional<std::size_t> parseCount(const std::optional<std::string>& text, const std::string& option) {
    if (!text) return std::nullopt;
    const std::optional<std::size_t> count = parseWhole<std::size_t>(*text);
    if (count.value_or(0) == 0) throw UsageError(option + " takes a whole number from 1 up");
    return count;
}

}  // namespace zs::app
