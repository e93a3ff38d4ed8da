// lmflow names a zone after its node, and gives it the `input_ts` of the packet that it processed.
#include "core/analysis/conventions/producers.h"
#include "core/analysis/find.h"
#include "core/analysis/scan.h"

namespace zs::conventions {

void addLmflow(const Trace& trace, Conventions& out, const std::stop_token& stop) {
    const std::optional<StringId> input = findArgKey(trace, "input_ts");
    if (!input) return;
    scanZones(trace, allBlocks(trace), kAllTime, stop, [&](ZoneId id, const ZoneBlock& zones, ZoneIndex i) {
        // A node that opens or closes has a word there, such as `Unstarted`.
        const std::optional<ArgValue> item = trace.args.find(zones.args(i), *input);
        if (item && !item->number()) out.oneOffs.push_back(id);
        else if (item && !zones.unfinished(i)) out.stages.push_back({*item, id, zones.zone(i).range()});
    });
    std::ranges::sort(out.stages, {},
                      [](const Stage& stage) { return std::tuple(stage.item.bits, stage.time.start, stage.zone); });

    // The file does not have the graph. A stage follows the last one of its item that had ended when it began.
    std::multimap<Nanos, ZoneId> ends;
    for (std::size_t index = 0; index < out.stages.size(); ++index) {
        Stage& stage = out.stages[index];
        if (index > 0 && out.stages[index - 1].item != stage.item) ends.clear();
        if (auto before = ends.upper_bound(stage.time.start); before != ends.begin()) {
            stage.ready = (--before)->first;
            out.links.push_back({before->second, stage.zone});
        }
        ends.emplace(stage.time.end, stage.zone);
    }
}

}  // namespace zs::conventions
