#include "ui/panels/calls/tree_source.h"

#include <array>

#include "core/base/units.h"
#include "ui/panels/filter_controls.h"
#include "ui/widgets/controls.h"
#include "ui/zone_look.h"

namespace zs::ui {

CallTree TreeSource::build(const Trace& trace, const Key& key, const std::stop_token& stop) {
    const auto& [source, filter, byThread] = key;
    return buildCallTree(trace, {source, filter.range, filter.hidden.all(), byThread}, stop);
}

std::shared_ptr<const CallTree> TreeSource::draw(Context& context) {
    const Trace& trace = context.trace;
    CallSource& source = source_ ? *source_ : source_.emplace(defaultCallSource(trace));
    bool& byThread = byThread_ ? *byThread_ : byThread_.emplace(trace.hasOnlyTotals());
    const std::array sources{"Time", trace.hasRunningTime() ? "Running time" : nullptr,
                             trace.sampleCount() > 0 ? "Samples" : nullptr};
    if (sources[1] != nullptr || sources[2] != nullptr) {
        dropDown("Measure", sources, source);
        ImGui::SameLine();
    }
    drawThreadFilter(context.session, [&](const Track& track, TrackId id) -> std::uint64_t {
        if (!feedsCallTree(trace, id, source)) return 0;
        if (trace.hasOnlyTotals()) return trace.track(id).chainCount;
        return source == CallSource::Samples ? track.samples.size() : track.zoneCount;
    });
    ImGui::SameLine();
    if (!trace.hasOnlyTotals()) {
        drawRangeFilter(context.session.selection);
        ImGui::SameLine();
    }
    toggle("By thread", byThread, "Keep each thread's calls apart");
    return context.compute(tree_, {source, context.session.filter(), byThread}, build);
}

ImU32 callColor(const Trace& trace, CallKey key, SiteId site) {
    if (site != SiteId::None) return nameColor(trace, site);
    return key.name == StringId::Empty ? color::kControlHover
                                       : paletteColor(std::hash<std::string_view>()(trace.strings[key.name]));
}

bool originLink(const Trace& trace, StringId origin) {
    const std::string label = "Queued by " + std::string(trace.strings[origin]);
    sameLineIfFits(textWidth(label));
    return textLink(static_cast<int>(raw(origin)), label);
}

std::string callCountText(const Trace& trace, const CallTree& tree, std::uint64_t count) {
    return formatCount(count, tree.query.source == CallSource::Samples ? "sample"
                              : trace.hasOnlyTotals()                  ? "run"
                                                                       : "call");
}

}  // namespace zs::ui
