#include "core/build/derived.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/build/ordered_track.h"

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

void writeSampledZones(const Column<Sample>& samples, Nanos period, SampledSites& sites, OrderedTrack& zones,
                       const std::stop_token& stop) {
    std::vector<SiteId> open;
    std::vector<SiteId> stack;
    Nanos last = 0;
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
    }
    closeDownTo(0, last + period);
    zones.finish(0);
}

}  // namespace

void addSampledZones(TraceBuilder& builder, const std::stop_token& stop) {
    Trace& trace = builder.trace();
    SampledSites sites(builder);
    for (std::size_t thread = 0, count = trace.tracks.size(); thread < count; ++thread) {
        if (trace.tracks[thread].samples.empty()) continue;
        const TrackId track =
            builder.addTrack(TrackKind::Sampled, trace.tracks[thread].process, trace.tracks[thread].name);
        trace.tracks[thread].twin = track;
        trace.tracks[raw(track)].twin = static_cast<TrackId>(thread);
        OrderedTrack zones(builder, track, 0);
        writeSampledZones(trace.tracks[thread].samples, trace.info.samplingPeriod, sites, zones, stop);
    }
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
