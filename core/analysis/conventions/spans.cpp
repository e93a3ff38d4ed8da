// A span of distributed tracing waits for its children, of which those that ran side by side are on other tracks.
#include "core/analysis/conventions/producers.h"
#include "core/analysis/find.h"
#include "core/base/error.h"

namespace zs::conventions {

void addSpans(const Trace& trace, Conventions& out, const std::stop_token& stop) {
    if (!findArgKey(trace, "span_id")) return;
    std::map<ZoneId, std::vector<ZoneId>> children;
    for (std::size_t index = 0; index < trace.flows.size(); ++index) {
        if (const Flow flow = trace.flows[index];
            trace.name(flow.label) == kChildSpan && !flow.from.isInstant() && !flow.to.isInstant())
            children[flow.from.zone()].push_back(flow.to.zone());
    }
    for (auto& [parent, all] : children) {
        throwIfStopped(stop);
        for (ZoneRun nested = trace.childrenOf(parent); nested.first < nested.last; ++nested.first)
            all.push_back({nested.lane, nested.first});
        std::ranges::stable_sort(all, std::greater(), [&](ZoneId child) { return trace.zone(child).end(); });
        // From its end backwards, the child that ended last held it up. One that outlives it did not.
        TimeRange left = trace.zone(parent).range();
        for (const ZoneId child : all) {
            const TimeRange time = trace.zone(child).range();
            if (time.end > left.end || time.end <= left.start) continue;
            if (trace.trackOf(child) != trace.trackOf(parent))
                out.waits.push_back({trace.trackOf(parent), time.cutTo(left), trace.trackOf(child), time.start});
            left.end = time.start;
        }
    }
}

}  // namespace zs::conventions
