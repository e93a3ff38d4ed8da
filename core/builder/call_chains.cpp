#include "core/builder/call_chains.h"

namespace zs {

void addCallChains(Trace& trace, std::span<const CallChain> chains) {
    if (chains.empty()) return;
    const auto set = static_cast<SampleSetId>(trace.sampleSets.size());
    trace.sampleSets.push_back(SampleSet::calls());

    std::vector<Sample> samples;
    std::vector<std::size_t> callers;
    for (const CallChain& chain : chains) {
        callers.resize(std::min<std::size_t>(callers.size(), chain.totals.depth));
        StackFrame frame{.function = trace.site(chain.totals.site).name};
        if (!callers.empty()) {
            Sample& caller = samples[callers.back()];
            caller.weight = std::max<Nanos>(caller.weight - chain.totals.total.value_or(0), 0);
            frame.caller = caller.stack;
        }
        callers.push_back(samples.size());
        samples.push_back({.stack = trace.stacks.intern(frame), .weight = chain.totals.total.value_or(0)});
    }

    for (std::size_t index = 0; index < chains.size(); ++index) {
        SampleList& list = trace.tracks[raw(chains[index].thread)].listFor(set);
        CallTotals totals = chains[index].totals;
        totals.firstOrigin = static_cast<std::uint32_t>(list.origins.size());
        totals.originCount = static_cast<std::uint32_t>(chains[index].origins.size());
        for (const StringId origin : chains[index].origins) list.origins.push(origin);
        list.calls.push(totals);
        list.samples.push(samples[index]);
    }
}

}  // namespace zs
