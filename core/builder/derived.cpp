#include "core/builder/derived.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/search.h"
#include "core/base/units.h"
#include "core/builder/ordered_track.h"

namespace zs {
namespace {

/// The zone that each stack's innermost frame becomes.
class SampledSites {
public:
    struct Frame {
        SiteId site{};
        StackId caller{};
        std::uint32_t depth = 0;  ///< From 1.
    };

    explicit SampledSites(TraceBuilder& builder) : builder_(builder), frames_(builder.trace().stacks.size()) {}

    const Frame& operator[](StackId stack) {
        if (frames_[raw(stack)].depth == 0) describe(stack);
        return frames_[raw(stack)];
    }

private:
    void describe(StackId stack) {
        const Trace& trace = builder_.trace();
        std::vector<StackId> missing;
        for (; stack != StackId::None && frames_[raw(stack)].depth == 0; stack = trace.stacks[stack].caller)
            missing.push_back(stack);
        for (; !missing.empty(); missing.pop_back()) {
            const StackFrame frame = trace.stacks[missing.back()];
            const auto found = trace.info.symbols.find(frame.function);
            const Symbol symbol = found == trace.info.symbols.end() ? Symbol() : found->second;
            const SiteId site =
                builder_.site(Site{.name = frame.function,
                                   .file = symbol.file,
                                   .line = symbol.line,
                                   .kind = frame.inKernel ? SiteKind::SampledKernel : SiteKind::Sampled});
            frames_[raw(missing.back())] = {site, frame.caller, frames_[raw(frame.caller)].depth + 1};
        }
    }

    TraceBuilder& builder_;
    BigVector<Frame> frames_;
};

/// How long each set's samples stand for where their weights do not say: the usual gap between two.
Nanos usualGap(const Trace& trace, SampleSetId set) {
    const bool weighsTime = trace.sampleSet(set).unit == SampleUnit::Nanoseconds;
    BigVector<Nanos> gaps;
    Nanos stated = 1;
    for (const Track& track : trace.tracks) {
        const SampleList* const list = track.samplesIn(set);
        for (std::size_t index = 0; list != nullptr && index < list->samples.size(); ++index) {
            const std::int64_t weight = list->samples[index].weight;
            if (weighsTime && weight != 0) stated = weight;
            else if (index > 0) gaps.push_back(list->samples[index].time - list->samples[index - 1].time);
        }
    }
    const auto middle = gaps.begin() + std::ssize(gaps) / 2;
    std::ranges::nth_element(gaps, middle);
    return gaps.empty() ? stated : std::clamp<Nanos>(*middle, 1, 1'000'000'000);
}

void fillInWeights(Table<Sample>& samples, Nanos gap) {
    if (std::ranges::count(samples, 0, &Sample::weight) == 0) return;
    Table<Sample> weighed;
    for (const auto& [time, stack, weight, cpu] : samples) weighed.push({time, stack, weight != 0 ? weight : gap, cpu});
    samples = std::move(weighed);
}

/// Each sample lasts for `gap`, or else for its weight.
void writeSampledZones(const Table<Sample>& samples, std::optional<Nanos> gap, SampledSites& sites, OrderedTrack& zones,
                       const std::stop_token& stop) {
    std::vector<StackId> open;
    std::vector<StackId> entered;  // since the sample before, innermost first
    Nanos last = 0;
    Nanos period = 0;
    const auto closeDownTo = [&](std::size_t depth, Nanos time) {
        for (; open.size() > depth; open.pop_back()) zones.end(time);
    };
    for (const Sample& sample : samples) {
        throwIfStopped(stop);
        // A sample stands for one period. After a longer silence the thread was not running.
        if (sample.time - last > 2 * period) closeDownTo(0, last + period);
        StackId stack = sample.stack;
        for (; stack != StackId::None; stack = sites[stack].caller) {
            if (const std::size_t depth = sites[stack].depth; depth <= open.size() && open[depth - 1] == stack) break;
            entered.push_back(stack);
        }
        // Another line of the same function goes on with its zone.
        std::size_t kept = sites[stack].depth;
        for (; !entered.empty() && kept < open.size() && sites[open[kept]].site == sites[entered.back()].site;
             entered.pop_back())
            open[kept++] = entered.back();
        closeDownTo(kept, sample.time);
        for (; !entered.empty(); entered.pop_back())
            zones.begin(sample.time, {.site = sites[open.emplace_back(entered.back())].site});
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
