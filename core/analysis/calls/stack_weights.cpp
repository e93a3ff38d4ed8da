#include "core/analysis/calls/stack_weights.h"

#include <re2/re2.h>

#include "core/analysis/samples.h"
#include "core/analysis/stacks.h"
#include "core/base/error.h"

namespace zs {
namespace {

void addWeight(StackWeights& weights, StackId stack, std::int64_t weight) {
    if (stack == StackId::None) return;
    StackWeight& sum = weights[stack];
    ++sum.count;
    sum.weight = addDurations(sum.weight, weight);
}

/// The stack is taken a little before the switch is recorded, or a little after.
Nanos waitAfter(const Schedule& runs, Nanos time) {
    std::size_t next = runs.firstRunFrom(time);
    if (next < runs.size() && runs.timeOf(next).start <= time) ++next;
    return next == 0 || next >= runs.size() ? 0 : runs.timeOf(next).start - runs.timeOf(next - 1).end;
}

}  // namespace

SampleSet measureOf(const Trace& trace, const CallTreeQuery& query) {
    switch (query.source) {
        case CallSource::WaitTime: return {.name = "time waited", .areWaits = true};
        case CallSource::Allocated: return {.name = "bytes allocated", .unit = SampleUnit::Bytes};
        case CallSource::InUse: return {.name = "bytes in use", .unit = SampleUnit::Bytes};
        default: return raw(query.set) < trace.sampleSets.size() ? trace.sampleSet(query.set) : SampleSet::running();
    }
}

void forEachThreadsStacks(const Trace& trace, const CallTreeQuery& query, const std::stop_token& stop,
                          const std::function<void(TrackId, const StackWeights&)>& visit) {
    if (query.source == CallSource::Samples || query.source == CallSource::WaitTime) {
        return forEachSampleList(trace, query.set, query.range, query.hidden,
                                 [&](TrackId thread, const SampleList& list, IndexRange rows) {
                                     StackWeights weights;
                                     for (std::size_t row = rows.first; row < rows.last; ++row) {
                                         throwIfStopped(stop);
                                         const Sample sample = list.samples[row];
                                         addWeight(weights, sample.stack,
                                                   query.source == CallSource::Samples
                                                       ? sample.weight
                                                       : waitAfter(trace.track(thread).schedule, sample.time));
                                     }
                                     if (!weights.empty()) visit(thread, weights);
                                 });
    }
    std::map<TrackId, StackWeights> byThread;
    for (const MemoryPool& pool : trace.memoryPools) {
        for (const Allocation& block : pool.allocations) {
            throwIfStopped(stop);
            const bool isAlive = block.time <= query.range.end &&
                                 (block.freed == Allocation::kNeverFreed || block.freed > query.range.end);
            if ((query.source == CallSource::InUse ? isAlive : query.range.contains(block.time)) &&
                !query.hidden.contains(block.thread))
                addWeight(byThread[block.thread], withoutProfilerFrames(trace, block.stack),
                          static_cast<std::int64_t>(std::min<std::uint64_t>(block.size, kTimeLimit)));
        }
    }
    for (const auto& [thread, weights] : byThread) {
        if (!weights.empty()) visit(thread, weights);
    }
}

bool isLibraryFrame(const Trace& trace, const StackFrame& frame) {
    static const RE2 kModule(R"((?i)^(/(usr/)?lib|/(system|apex|vendor)/|\[vdso|[a-z]:\\windows\\))");
    static const RE2 kSource(
        R"(^(node:|/usr/(include|lib)/|/rustc/|resource:|chrome:|<frozen )|[/\\](node_modules|site-packages|dist-packages|lib/python3[.\d]*|go/src|pkg/mod|\.cargo)[/\\])");
    return RE2::PartialMatch(std::string(trace.strings[frame.image]), kModule) ||
           RE2::PartialMatch(std::string(trace.strings[frame.file]), kSource);
}

}  // namespace zs
