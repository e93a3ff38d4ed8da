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
                const StackFrame frame = trace.stacks[stack];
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

/// How long each set's samples stand for where their weights do not say: the usual gap between two.
Nanos usualGap(const Trace& trace, SampleSetId set) {
    const bool weighsTime = trace.sampleSet(set).unit == SampleUnit::Nanoseconds;
    BigVector<Nanos> gaps;
    Nanos stated = 1;
    for (const Track& track : trace.tracks) {
        const SampleList* const list = track.samplesIn(set);
        for (std::size_t index = 0; list != nullptr && index < list->samples.size(); ++index) {
            const Sample sample = list->samples[index];
            if (weighsTime && sample.weight != 0) stated = sample.weight;
            else if (index > 0) gaps.push_back(sample.time - list->samples[index - 1].time);
        }
    }
    const auto middle = gaps.begin() + std::ssize(gaps) / 2;
    std::ranges::nth_element(gaps, middle);
    return gaps.empty() ? stated : std::clamp<Nanos>(*middle, 1, 1'000'000'000);
}

void fillInWeights(Table<Sample>& samples, Nanos gap) {
    if (std::ranges::count(samples, 0, &Sample::weight) == 0) return;
    Table<Sample> weighed;
    for (const auto& [time, stack, weight] : samples) weighed.push({time, stack, weight != 0 ? weight : gap});
    samples = std::move(weighed);
}

/// Each sample lasts for `gap`, or else for its weight.
void writeSampledZones(const Table<Sample>& samples, std::optional<Nanos> gap, SampledSites& sites, OrderedTrack& zones,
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
        period = gap.value_or(std::min(sample.weight, kTimeLimit / 4));
    }
    closeDownTo(0, last + period);
    zones.finish(0);
}

}  // namespace

void addSampledZones(TraceBuilder& builder, const std::stop_token& stop) {
    Trace& trace = builder.trace();
    for (Track& track : trace.tracks) {
        for (SampleList& list : track.samples) list.samples.settle();
    }
    std::vector<Nanos> gaps;
    while (gaps.size() < trace.sampleSets.size())
        gaps.push_back(usualGap(trace, static_cast<SampleSetId>(gaps.size())));
    const auto weighsTime = [&](SampleSetId set) { return trace.sampleSet(set).unit == SampleUnit::Nanoseconds; };
    SampledSites sites(builder);
    for (std::size_t thread = 0, count = trace.tracks.size(); thread < count; ++thread) {
        for (SampleList& list : trace.tracks[thread].samples) {
            if (weighsTime(list.set) && trace.sampleSet(list.set).hasTimes)
                fillInWeights(list.samples, gaps[raw(list.set)]);
        }
        if (trace.timedSamples(trace.tracks[thread]) == nullptr) continue;
        const TrackId track =
            builder.addTrack(TrackKind::Sampled, trace.tracks[thread].process, trace.tracks[thread].name);
        trace.tracks[thread].twin = track;
        trace.tracks[raw(track)].twin = static_cast<TrackId>(thread);
        OrderedTrack zones(builder, track, 0);
        const SampleList& list = *trace.timedSamples(trace.tracks[thread]);
        writeSampledZones(list.samples, weighsTime(list.set) ? std::nullopt : std::optional(gaps[raw(list.set)]), sites,
                          zones, stop);
    }
}

void reportStrayTimes(Trace& trace) {
    constexpr ProblemKind kStrayTime{"stray_time",
                                     translatable("Some events lie far from the rest, probably with a wrong time")};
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
    // A clock that was not set gives many events one time, so they are the strays even if they are more.
    const bool earlyAreOneMoment = gap.start == trace.bounds.start && sides[1] > 1;
    const bool areEarly = sides[0] <= sides[1] || earlyAreOneMoment;
    trace.problems.report(
        kStrayTime, std::nullopt,
        fmt::format("{} {} the others", formatCount(static_cast<std::uint64_t>(gap.length() / kDay), "day"),
                    areEarly ? "before" : "after"),
        sides[areEarly ? 0 : 1]);
}

void addMemoryCounters(TraceBuilder& builder, ProcessId process, Nanos start) {
    Trace& trace = builder.trace();
    for (const MemoryPool& pool : trace.memoryPools) {
        if (pool.allocations.empty()) continue;
        BigVector<SeriesPoint> changes;
        for (const Allocation& allocation : pool.allocations) {
            changes.push_back({allocation.time, static_cast<double>(allocation.size)});
            if (allocation.freed != Allocation::kNeverFreed)
                changes.push_back({allocation.freed, -static_cast<double>(allocation.size)});
        }
        stableSortBy(changes, &SeriesPoint::time);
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
