#include "ui/panels/calls/tree_source.h"

#include "core/base/hash.h"
#include "core/base/units.h"
#include "ui/panels/filter_controls.h"
#include "ui/widgets/controls.h"
#include "ui/zone_look.h"

namespace zs::ui {

CallTree TreeSource::build(const Trace& trace, const Key& key, const std::stop_token& stop) {
    const auto& [query, filter] = key;
    return buildCallTree(trace, {query.source, query.set, filter.range, filter.hidden.all(), query.byThread}, stop);
}

CallTreeQuery& TreeSource::queryFor(const Trace& trace) {
    // With no timeline, only the tree can show which thread did what.
    if (!query_) query_.emplace(defaultCallTree(trace)).byThread = !trace.hasTimes();
    return *query_;
}

void TreeSource::use(const Trace& trace, std::optional<SampleSetId> set) {
    queryFor(trace).source = set ? CallSource::Samples : CallSource::Time;
    query_->set = set.value_or(SampleSetId());
}

void TreeSource::drawMeasures(const Trace& trace) {
    using Measure = std::pair<CallSource, SampleSetId>;
    std::vector<Measure> measures;
    if (trace.zoneCount > 0) measures.emplace_back(CallSource::Time, SampleSetId());
    if (trace.zoneCount > 0 && trace.hasRunningTime()) measures.emplace_back(CallSource::RunningTime, SampleSetId());
    for (std::uint32_t set = 0; set < trace.sampleSets.size(); ++set)
        measures.emplace_back(CallSource::Samples, SampleSetId{set});
    // Figures that are not time need their name, even where there is no choice.
    if (measures.size() < 2 &&
        (query_->source != CallSource::Samples || trace.sampleSet(query_->set).unit == SampleUnit::Nanoseconds))
        return;
    const auto titleOf = [&](Measure measure) {
        return measure.first == CallSource::Samples ? sampleSetTitle(trace.sampleSet(measure.second))
               : measure.first == CallSource::Time  ? tr("Time")
                                                    : tr("Running time");
    };
    const Measure chosen{query_->source, query_->set};
    if (beginDropDown("Measure", titleOf(chosen), px(124))) {
        for (int index = 0; index < std::ssize(measures); ++index) {
            if (link(index, titleOf(measures[index]), {}, measures[index] == chosen))
                std::tie(query_->source, query_->set) = measures[index];
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
}

std::shared_ptr<const CallTree> TreeSource::draw(Context& context) {
    const Trace& trace = context.trace;
    CallTreeQuery& query = queryFor(trace);
    drawMeasures(trace);
    drawThreadFilter(context.session, [&](const Track&, TrackId id) { return callsOf(trace, id, query); });
    if (trace.hasTimes()) {
        sameLineIfFits(px(140));
        drawRangeFilter(context.session.selection);
    }
    sameLineIfFits(px(84));
    toggle(tr("By thread"), query.byThread, tr("Keep each thread's calls apart"));
    return context.compute(tree_, {query, context.session.filter()}, build);
}

ImU32 callColor(const Trace& trace, CallKey key, SiteId site) {
    if (site != SiteId::None) return nameColor(trace, site);
    return key.name == StringId::Empty ? color::kControlHover : paletteColor(hashText(trace.strings[key.name]));
}

bool originLink(const Trace& trace, StringId origin) {
    const std::string label = tr("Queued by {}", trace.strings[origin]);
    sameLineIfFits(textWidth(label));
    return textLink(static_cast<int>(raw(origin)), label);
}

std::string callCountText(const CallTree& tree, std::uint64_t count) {
    return tr.counted(count, tree.countsSamples() ? translatable("sample")
                             : tree.set           ? translatable("run")
                                                  : translatable("call"));
}

}  // namespace zs::ui
