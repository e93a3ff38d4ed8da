#include "core/builder/derived.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/search.h"
#include "core/base/units.h"
#include "core/builder/ordered_track.h"

namespace zs {
namespace {

class SampledSites {
public:
    explicit SampledSites(TraceBuilder& builder) : builder_(builder), byFrame_(builder.trace().stacks.size()) {}

    /// Outermost first.
    void unwind(StackId stack, std::vector<SiteId>& out) {
        const Trace& trace = builder_.trace();
        out.clear();
        for (; stack != StackId::None; stack = trace.stacks[stack].caller) {
            SiteId& site = byFrame_[raw(stack)];
            if (site == SiteId::None) {
                const StackFrame& frame = trace.stacks[stack];
                const auto found = trace.info.symbols.find(frame.function);
                const Symbol symbol = found == trace.info.symbols.end() ? Symbol() : found->second;
                site = builder_.site(Site{.name = frame.function,
                                          .file = symbol.file,
                                          .line = symbol.line,
                                          .kind = frame.inKernel ? SiteKind::SampledKernel : SiteKind::Sampled});
            }
            out.push_back(site);
        }
        std::ranges::reverse(out);
    }

private:
    TraceBuilder& builder_;
    std::vector<SiteId> byFrame_;
};

/// Where the file does not say how long a sample stands for, that is the usual gap between two.
void guessSamplingPeriod(Trace& trace) {
    std::vector<Nanos> gaps;
    Nanos stated = 0;
    for (const Track& track : trace.tracks) {
        for (std::size_t index = 0; index < track.samples.size(); ++index) {
            const Sample& sample = track.samples[index];
            if (sample.period != 0) stated = sample.period;
            else if (index > 0) gaps.push_back(sample.time - track.samples[index - 1].time);
        }
    }
    const auto middle = gaps.begin() + std::ssize(gaps) / 2;
    std::ranges::nth_element(gaps, middle);
    trace.info.samplingPeriod = gaps.empty() ? stated : std::min<Nanos>(*middle, 1'000'000'000);
}

void writeSampledZones(const Trace& trace, const Column<Sample>& samples, SampledSites& sites, OrderedTrack& zones,
                       const std::stop_token& stop) {
    std::vector<SiteId> open;
    std::vector<SiteId> stack;
    Nanos last = 0;
    Nanos period = 0;
    const auto closeDownTo = [&](std::size_t depth, Nanos time) {
        for (; open.size() > depth; open.pop_back()) zones.end(time);
    };
    for (const Sample& sample : samples) {
        throwIfStopped(stop);
        // A sample stands for one period. After a longer silence the thread was not running.
        if (sample.time - last > 2 * period) closeDownTo(0, last + period);
        sites.unwind(sample.stack, stack);
        closeDownTo(static_cast<std::size_t>(std::ranges::mismatch(open, stack).in1 - open.begin()), sample.time);
        while (open.size() < stack.size()) zones.begin(sample.time, {.site = open.emplace_back(stack[open.size()])});
        last = sample.time;
        period = trace.periodOf(sample);
    }
    closeDownTo(0, last + period);
    zones.finish(0);
}

}  // namespace

void addSampledZones(TraceBuilder& builder, const std::stop_token& stop) {
    Trace& trace = builder.trace();
    if (trace.info.samplingPeriod == 0) guessSamplingPeriod(trace);
    SampledSites sites(builder);
    for (std::size_t thread = 0, count = trace.tracks.size(); thread < count; ++thread) {
        if (trace.tracks[thread].samples.empty()) continue;
        const TrackId track =
            builder.addTrack(TrackKind::Sampled, trace.tracks[thread].process, trace.tracks[thread].name);
        trace.tracks[thread].twin = track;
        trace.tracks[raw(track)].twin = static_cast<TrackId>(thread);
        OrderedTrack zones(builder, track, 0);
        writeSampledZones(trace, trace.tracks[thread].samples, sites, zones, stop);
    }
}

void reportStrayTimes(Trace& trace) {
    constexpr ProblemKind kStrayTime{"stray_time", "Some events lie far from the rest, probably with a wrong time"};
    constexpr Nanos kDay = 86'400'000'000'000;
    if (trace.bounds.length() < kDay) return;
    // A gap that takes nearly all of the trace holds its middle.
    const Nanos middle = trace.bounds.start + trace.bounds.length() / 2;
    TimeRange gap = trace.bounds;
    std::array<std::uint64_t, 2> sides{};
    const auto add = [&](std::size_t count, auto timeOf) {
        const auto early = partitionPoint<std::size_t>(0, count, [&](std::size_t i) { return timeOf(i) <= middle; });
        if (early > 0) gap.start = std::max(gap.start, timeOf(early - 1));
        if (early < count) gap.end = std::min(gap.end, timeOf(early));
        sides = {sides[0] + early, sides[1] + count - early};
    };
    for (const Lane& lane : trace.lanes)
        add(lane.size(), [&](std::size_t i) { return lane.zone(static_cast<ZoneIndex>(i)).start; });
    for (const Counter& counter : trace.counters)
        add(counter.points.size(), [&](std::size_t i) { return counter.points[i].time; });
    add(trace.messages.size(), [&](std::size_t i) { return trace.messages[i].time; });
    if (gap.length() < trace.bounds.length() - trace.bounds.length() / 1000) return;
    trace.problems.report(
        kStrayTime, std::nullopt,
        fmt::format("{} {} the others", formatCount(static_cast<std::uint64_t>(gap.length() / kDay), "day"),
                    sides[0] <= sides[1] ? "before" : "after"),
        std::min(sides[0], sides[1]));
}

void addMemoryCounters(TraceBuilder& builder, ProcessId process, Nanos start) {
    Trace& trace = builder.trace();
    for (const MemoryPool& pool : trace.memoryPools) {
        if (pool.allocations.empty()) continue;
        std::vector<SeriesPoint> changes;
        for (const Allocation& allocation : pool.allocations) {
            changes.push_back({allocation.time, static_cast<double>(allocation.size)});
            if (allocation.freed != Allocation::kNeverFreed)
                changes.push_back({allocation.freed, -static_cast<double>(allocation.size)});
        }
        std::ranges::stable_sort(changes, {}, &SeriesPoint::time);
        const std::string name =
            pool.name == StringId::Empty ? "Memory usage" : "Memory usage: " + std::string(trace.strings[pool.name]);
        const CounterId counter =
            builder.addCounter({.process = process, .name = builder.intern(name), .unit = CounterUnit::Bytes});
        double bytes = 0;
        builder.addCounterPoint(counter, {std::min(start, changes.front().time), bytes});
        for (const SeriesPoint& change : changes)
            builder.addCounterPoint(counter, {change.time, bytes += change.value});
    }
}

}  // namespace zs
