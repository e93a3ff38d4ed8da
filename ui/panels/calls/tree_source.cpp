#include "ui/panels/calls/tree_source.h"

#include "core/base/hash.h"
#include "core/base/units.h"
#include "ui/panels/filter_controls.h"
#include "ui/panels/links.h"
#include "ui/widgets/controls.h"
#include "ui/zone_look.h"

namespace zs::ui {

CallTree TreeSource::build(const Trace& trace, const Key& key, const std::stop_token& stop) {
    const auto& [query, filter] = key;
    return buildCallTree(
        trace, {query.source, query.set, filter.range, filter.hidden.all(), query.byThread, query.shape}, stop);
}

CallTreeQuery& TreeSource::queryFor(const Trace& trace) {
    // With only totals of calls, nothing but the tree can show which thread did what.
    if (!query_) query_.emplace(defaultCallTree(trace)).byThread = trace.callTotals().has_value();
    return *query_;
}

void TreeSource::use(const Trace& trace, CallSource source, SampleSetId set) {
    queryFor(trace).source = source;
    query_->set = set;
    query_->shape = {};
}

void drawMeasures(const Trace& trace, CallTreeQuery& query) {
    using enum CallSource;
    using Measure = std::pair<CallSource, SampleSetId>;
    std::vector<Measure> measures;
    if (trace.zoneCount > 0) measures.emplace_back(Time, SampleSetId());
    if (trace.zoneCount > 0 && trace.hasRunningTime()) measures.emplace_back(RunningTime, SampleSetId());
    for (std::uint32_t set = 0; set < trace.sampleSets.size(); ++set) {
        measures.emplace_back(Samples, SampleSetId{set});
        if (trace.sampleSets[set].areWaits && trace.hasSchedules) measures.emplace_back(WaitTime, SampleSetId{set});
    }
    if (!trace.memoryPools.empty() && trace.stacks.size() > 1)
        measures.insert(measures.end(), {{Allocated, {}}, {InUse, {}}});
    // Figures that are not time need their name, even where there is no choice.
    if (measures.size() < 2 && (query.source != Samples || trace.sampleSet(query.set).unit == SampleUnit::Nanoseconds))
        return;
    const auto titleOf = [&](Measure measure) -> std::string {
        constexpr std::array kTitles{
            translatable("Time"),        translatable("Running time"),    "",
            translatable("Time waited"), translatable("Bytes allocated"), translatable("Bytes in use")};
        return measure.first == Samples ? sampleSetTitle(trace.sampleSet(measure.second))
                                        : tr(kTitles[raw(measure.first)]);
    };
    const Measure chosen{query.source, query.set};
    if (beginDropDown("Measure", titleOf(chosen), px(132), px(200))) {
        for (int index = 0; index < std::ssize(measures); ++index) {
            if (link(index, titleOf(measures[index]), {}, measures[index] == chosen))
                std::tie(query.source, query.set) = measures[index];
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
}

void TreeSource::drawShape(const Context& context) {
    TreeShape& shape = query_->shape;
    const bool isOn = shape.foldsRecursion ||
                      (query_->isOfStacks() && (shape.hidesInlined || shape.hidesLibraries || shape.hidesKernel));
    if (nextButton("", tr("Simplify"), tr("Fold recursion, and hide kinds of frame"), isOn ? Look::On : Look::Normal))
        ImGui::OpenPopup("shape");
    if (beginMenu("shape", px(220))) {
        checkbox(tr("Fold recursion"), shape.foldsRecursion, tr("Count a call inside another of its name as that one"));
        if (query_->isOfStacks()) {
            checkbox(tr("Hide inlined frames"), shape.hidesInlined);
            checkbox(tr("Hide library frames"), shape.hidesLibraries, tr("Those of the system and of packages"));
            checkbox(tr("Hide kernel frames"), shape.hidesKernel);
        }
        ImGui::EndPopup();
    }
    int id = 0;
    const auto isUndone = [&](const std::string& label) {
        sameLineIfFits(std::min(textWidth(label), px(200)) + px(30));
        ImGui::PushID(id++);
        const bool pressed = button(icon::kClose, "", tr("Undo this"), Look::Flat);
        ImGui::PopID();
        ImGui::SameLine(0, 0);
        return textLink(-id, label) || pressed;
    };
    if (shape.focus && isUndone(tr("Focus: {}", functionText(context, *shape.focus)))) shape.focus.reset();
    std::erase_if(shape.merged, [&](StringId name) { return isUndone(tr("Merged: {}", functionText(context, name))); });
}

void TreeSource::drawActionsFor(const Context& context, StringId name, SiteId site, bool asMenu) {
    int id = 0;
    const auto action = [&](const char* symbol, const char* title, const char* help) {
        return asMenu ? link(id++, help) : nextButton(symbol, title, help, Look::Flat);
    };
    const Site& own = context.trace.site(site);
    if ((query_->isOfStacks() ? !context.trace.callTotals() : own.file != StringId::Empty) &&
        action(icon::kCode, tr("Source"), tr("Show its source, with the cost of each line")))
        showSource(context, {name, own.file, own.line}, query_);
    if (query_->shape.focus != name && action("", tr("Focus"), tr("Focus on all its calls")))
        query_->shape.focus = name;
    if (query_->shape.focus != name && action("", tr("Merge"), tr("Merge it into its callers")))
        query_->shape.merged.insert(name);
}

std::shared_ptr<const CallTree> TreeSource::draw(Context& context) {
    const Trace& trace = context.trace;
    CallTreeQuery& query = queryFor(trace);
    drawMeasures(trace, query);
    drawThreadFilter(context.session, [&](const Track&, TrackId id) { return callsOf(trace, id, query); });
    if (trace.hasTimes()) {
        sameLineIfFits(px(140));
        drawRangeFilter(context.session.selection);
    }
    sameLineIfFits(px(84));
    toggle(tr("By thread"), query.byThread, tr("Keep each thread's calls apart"));
    drawShape(context);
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
    return tr.counted(count, tree.query.source >= CallSource::Allocated ? translatable("allocation")
                             : tree.countsSamples()
                                 ? tree.set->hasTimes ? translatable("sample") : translatable("stack")
                             : tree.set ? translatable("run")
                                        : translatable("call"));
}

}  // namespace zs::ui
