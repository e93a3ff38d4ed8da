#include "core/analysis/overview.h"

#include <absl/strings/ascii.h>

#include <map>

#include "core/analysis/find.h"
#include "core/base/error.h"
#include "core/base/natural_order.h"

namespace zs {
namespace {

bool namesAStep(std::string_view name) {
    if (name.empty() || name.size() > 60 || !absl::ascii_isdigit(static_cast<unsigned char>(name.back()))) return false;
    const std::string letters = absl::AsciiStrToLower(withoutNumbers(name));
    const std::string_view stem = std::string_view(letters).substr(0, letters.find_last_not_of(" #_-") + 1);
    return std::ranges::any_of(std::array{"step", "frame", "iteration", "epoch", "batch"},
                               [&](const char* word) { return stem.ends_with(word); });
}

Standouts::Steps stepsOf(const Trace& trace, const Statistics& statistics, std::size_t most,
                         const std::stop_token& stop) {
    std::map<std::string, std::pair<Nanos, std::vector<SiteId>>> families;
    for (const SiteFigures& figures : statistics.sites) {
        if (!namesAStep(trace.name(figures.site))) continue;
        auto& [time, sites] = families[withoutNumbers(trace.name(figures.site))];
        time = addDurations(time, figures.total);
        sites.push_back(figures.site);
    }
    std::erase_if(families, [](const auto& family) { return family.second.second.size() < 2; });
    if (families.empty()) return {};
    std::vector<SiteId> sites =
        std::ranges::max_element(families, {}, [](const auto& family) { return family.second.first; })->second.second;
    std::ranges::sort(sites);
    Matches matches = findZones(trace, {std::move(sites)}, stop);
    std::erase_if(matches.zones,
                  [&](const Match& match) { return trace.isSummary(trace.lane(match.zone.lane).track()); });
    if (matches.zones.empty()) return {};
    Standouts::Steps steps{matches.zones.size(), distributionOf(matches.zones).median()};
    const auto end = matches.zones.begin() + static_cast<std::ptrdiff_t>(std::min(most, matches.zones.size()));
    std::ranges::partial_sort(matches.zones, end, std::greater(), &Match::value);
    std::transform(matches.zones.begin(), end, std::back_inserter(steps.longest), std::mem_fn(&Match::zone));
    return steps;
}

}  // namespace

Standouts findStandouts(const Trace& trace, std::size_t most, const std::stop_token& stop) {
    Statistics statistics = computeStatistics(trace, kAllTime, SiteKind::Cpu, stop);
    Standouts found;
    if (trace.hasTimes()) found.steps = stepsOf(trace, statistics, most, stop);
    std::erase_if(statistics.sites,
                  [&](const SiteFigures& each) { return each.self <= 0 || trace.isOutsidePart(each.site); });
    // Async zones and a compositor's frames overlap the threads' work, and are none of their own.
    const auto isWork = [&](const SiteFigures& each) {
        const std::vector<BlockRun> blocks =
            trace.hasTimes() ? trace.names.blocksOf({&each.site, 1}) : std::vector<BlockRun>();
        return !blocks.empty() && trace.track(trace.lane(blocks.front().lane).track()).kind == TrackKind::Thread;
    };
    if (std::ranges::any_of(statistics.sites, isWork)) std::erase_if(statistics.sites, std::not_fn(isWork));
    for (const SiteFigures& figures : statistics.sites) found.selfTime = addDurations(found.selfTime, figures.self);
    found.costliest.resize(std::min(most, statistics.sites.size()));
    std::ranges::partial_sort_copy(statistics.sites, found.costliest, std::greater(), &SiteFigures::self,
                                   &SiteFigures::self);
    return found;
}

std::vector<ZoneIndex> longestFrames(const FrameSet& set, std::size_t most) {
    struct Stretch {
        ZoneIndex first;
        ZoneIndex longest;
        ZoneIndex last;
    };
    std::multimap<Nanos, Stretch, std::greater<>> stretches;
    const auto add = [&](ZoneIndex first, ZoneIndex last) {
        if (first >= last) return;
        const ZoneIndex longest = set.longestOf(first, last);
        stretches.insert({set.frames.range(longest).length(), {first, longest, last}});
    };
    add(set.firstWhole, set.endOfWhole);
    std::vector<ZoneIndex> frames;
    while (frames.size() < most && !stretches.empty()) {
        const Stretch stretch = stretches.extract(stretches.begin()).mapped();
        frames.push_back(stretch.longest);
        add(stretch.first, stretch.longest);
        add(stretch.longest + 1, stretch.last);
    }
    return frames;
}

std::vector<Nanos> timeInFrames(const Trace& trace, const FrameSet& set, std::span<const ZoneId> zones,
                                const std::stop_token& stop) {
    std::vector<Nanos> times(set.frames.size());
    std::vector<TimeRange> ranges;
    for (auto zone = zones.begin(); zone != zones.end(); ranges.clear()) {
        throwIfStopped(stop);
        const TrackId track = trace.lane(zone->lane).track();
        for (; zone != zones.end() && trace.lane(zone->lane).track() == track; ++zone)
            ranges.push_back(trace.zone(*zone).range());
        std::ranges::sort(ranges, {}, &TimeRange::start);
        Nanos counted = -kTimeLimit;
        for (TimeRange range : ranges) {
            range.start = std::max(range.start, counted);
            if (range.start >= range.end) continue;
            counted = range.end;
            for (ZoneIndex frame = set.frames.lane().firstEndingFrom(range.start);
                 frame < set.frames.size() && set.frames.range(frame).start < range.end; ++frame) {
                const TimeRange own = set.frames.range(frame);
                times[frame] =
                    addDurations(times[frame], std::min(own.end, range.end) - std::max(own.start, range.start));
            }
        }
    }
    return times;
}

}  // namespace zs
