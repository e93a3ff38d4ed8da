#include "ui/panels/calls/tree_source.h"

#include <array>

#include "core/base/units.h"
#include "ui/panels/filter_controls.h"
#include "ui/widgets/controls.h"
#include "ui/zone_look.h"

namespace zs::ui {

std::shared_ptr<const CallTree> TreeSource::draw(Context& context) {
    constexpr std::array kSources{"Time", "Running time", "Samples"};
    const Trace& trace = context.trace;
    CallTreeQuery& query =
        query_ ? *query_
               : query_.emplace(CallTreeQuery{.source = defaultCallSource(trace), .byThread = trace.hasOnlyTotals()});
    query.source = std::exchange(wanted_, std::nullopt).value_or(query.source);
    const std::array offered{true, trace.hasRunningTime(), trace.sampleCount() > 0};
    if (offered[1] || offered[2]) {
        if (beginDropDown("Measure", kSources[raw(query.source)], px(120))) {
            for (std::size_t index = 0; index < kSources.size(); ++index) {
                if (offered[index] && link(static_cast<int>(index), kSources[index], {}, index == raw(query.source)))
                    query.source = static_cast<CallSource>(index);
            }
            ImGui::EndCombo();
        }
        ImGui::SameLine();
    }
    drawThreadFilter(context.session, [&](const Track& track, TrackId id) -> std::uint64_t {
        if (!feedsCallTree(trace, id, query.source)) return 0;
        if (trace.hasOnlyTotals()) return trace.track(id).chainCount;
        return query.source == CallSource::Samples ? track.samples.size() : track.zoneCount;
    });
    ImGui::SameLine();
    if (!trace.hasOnlyTotals()) {
        drawRangeFilter(context.session.selection);
        ImGui::SameLine();
    }
    toggle("By thread", query.byThread, "Keep each thread's calls apart");
    return context.compute(tree_, {query, context.session.filter()},
                           [](const Trace& own, auto key, const std::stop_token& stop) {
                               key.first.range = key.second.range;
                               key.first.hidden = key.second.hidden.all();
                               return buildCallTree(own, key.first, stop);
                           });
}

ImU32 callColor(const Trace& trace, CallKey key, SiteId site) {
    if (site != SiteId::None) return nameColor(trace, site);
    return key.name == StringId::Empty ? color::kControlHover
                                       : paletteColor(std::hash<std::string_view>()(trace.strings[key.name]));
}

std::string callCountText(const Trace& trace, const CallTree& tree, std::uint64_t count) {
    return formatCount(count, tree.query.source == CallSource::Samples ? "sample"
                              : trace.hasOnlyTotals()                  ? "run"
                                                                       : "call");
}

}  // namespace zs::ui
