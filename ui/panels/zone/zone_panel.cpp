#include <fmt/core.h>

#include "core/analysis/children.h"
#include "core/analysis/find.h"
#include "core/analysis/stacks.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "core/sql/examples.h"
#include "ui/input.h"
#include "ui/panels/links.h"
#include "ui/panels/zone/source_lines.h"
#include "ui/panels/zone/spot_details.h"
#include "ui/panels/zone/zone_context.h"
#include "ui/panels/zone/zone_flows.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/list_table.h"
#include "ui/widgets/pointer_help.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

constexpr std::size_t kMostLinks = 100;

void zoneLink(Context& context, int id, ZoneId target, std::string_view detail) {
    const ZoneFacts facts = context.trace.zone(target).facts;
    swatch(nameColor(context.trace, facts.site));
    if (link(id, zoneLabel(context.trace, facts.site, facts.note), detail)) context.session.select(target);
}

void drawParents(Context& context, ZoneId id) {
    std::optional<ZoneId> parent = context.trace.parentOf(id);
    if (parent) heading(tr("Parents"));
    ImGui::PushID("parents");
    for (std::size_t shown = 0; parent && shown < kMostLinks; parent = context.trace.parentOf(*parent), ++shown) {
        const Zone zone = context.trace.zone(*parent);
        zoneLink(context, static_cast<int>(shown), *parent,
                 zone.unfinished ? unfinishedText(context.trace) : durationText(zone.duration));
    }
    ImGui::PopID();
    if (parent) text(tr("and {} more", formatCount(context.trace.lane(parent->lane).depth() + 1)), color::kFaint);
}

Distribution durationsOf(const Trace& trace, SiteId site, const std::stop_token& stop) {
    std::optional<Distribution> stored = storedDistribution(trace, {{site}});
    return stored ? std::move(*stored) : findZones(trace, {{site}}, stop).values;
}

class ZonePanel final : public Panel {
public:
    void draw(Context& context) override {
        const Selection& selection = context.session.selection;
        if (selection.spot) return drawSpotDetails(context, factsOf(context.trace, *selection.spot));
        const std::optional<ZoneId> id = selection.zone;
        if (!id && selection.message) return drawSpotDetails(context, factsOf(context.trace, *selection.message));
        if (!id) {
            paragraph(tr("Click anything on the timeline to see its details."), color::kMuted);
            heading(tr("Getting around"));
            return drawPointerHelp();
        }
        const Zone zone = context.trace.zone(*id);
        drawTitle(context, *id, zone);
        drawZoneTimes(context.trace, *id);
        flows_.drawLaunchedTime(context, *id);
        drawComparison(context, zone);
        drawPlace(context, *id, zone);
        around_.drawCores(context, *id);
        drawIssue(context, zone);
        drawText(context, zone);
        flows_.drawLists(context);
        drawArguments(context, zone);
        drawChildren(context, *id, zone);
        around_.drawLists(context, *id);
        drawParents(context, *id);
        if (const StackId stack = context.trace.note(zone.facts.note).stack; stack != StackId::None) {
            heading(tr("Call stack"));
            drawStackLinks(context, withoutProfilerFrames(context.trace, stack), kMostLinks);
        }
        drawSourceLines(context.trace, context.trace.site(zone.facts.site));
    }

private:
    static void drawTitle(Context& context, ZoneId id, const Zone& zone) {
        swatch(nameColor(context.trace, zone.facts.site));
        paragraph(zoneLabel(context.trace, zone.facts.site, zone.facts.note), color::kText, Face::Bold);
        if (!zone.unfinished) {
            if (button(icon::kExplain, tr("Why was this slow?"), tr("Compare it with typical zones of its name (Y)"),
                       Look::On))
                explain(context, {.zone = id});
            ImGui::SameLine();
        }
        if (button(icon::kZoom, tr("Zoom to"), tr("Zoom to this zone (F)"))) context.session.goTo(id);
        const Site& site = context.trace.site(zone.facts.site);
        if ((site.kind <= SiteKind::Gpu || (site.isSampled() && context.trace.isProfile())) &&
            nextButton(icon::kSearch, tr("Find all"), tr("Open Find zone on this name")))
            findSite(context, zone.facts.site);
        if ((site.file != StringId::Empty || site.isSampled()) &&
            nextButton(icon::kCode, tr("Source"), tr("Show its source, with the cost of each line")))
            showSource(context, {site.function != StringId::Empty ? site.function : site.name, site.file,
                                 site.isSampled() ? 0 : site.line});
        if (nextButton(icon::kCopy, tr("Copy"), withKeyNames(tr("Copy its name, times and arguments (Ctrl+C)"))))
            ImGui::SetClipboardText(zoneAsText(context.trace, id).c_str());
        if (context.trace.track(context.trace.lane(id.lane).track()).kind != TrackKind::Sampled &&
            nextButton(icon::kDatabase, tr("Query this"), tr("Open SQL on this zone and its namesakes")))
            runQuery(context, sql::queryAbout(context.trace, id));
        if (nextButton(icon::kFrames, tr("As frames"), tr("Use the zones of this name as frames")))
            context.shell.useAsFrames(zone.facts.site);
        ImGui::Spacing();
    }

    void drawComparison(Context& context, const Zone& zone) {
        if (zone.unfinished) return;
        const auto& peers = context.compute(peers_, zone.facts.site, durationsOf);
        if (!peers || !peers_.current()) return figure(tr("Median"), "…");
        if (peers->size() < 2) return figure(tr("Median"), "–", tr("the only zone of this name"));
        const Nanos median = peers->median();
        const double ratio = static_cast<double>(zone.duration) / static_cast<double>(std::max<Nanos>(median, 1));
        figure(tr("Median"), durationText(median),
               median == 0 ? "" : tr("this one is {:.{}f}× that", ratio, ratio < 10 ? 2 : 0));
        const std::size_t longer = peers->size() - peers->countBelow(zone.duration + 1);
        figure(tr("Rank"), longer == 0 ? tr("longest") : "#" + formatCount(longer + 1),
               tr("of {}", formatCount(peers->size())));
    }

    static void drawPlace(Context& context, ZoneId id, const Zone& zone) {
        const Trace& trace = context.trace;
        const Site& site = trace.site(zone.facts.site);
        const ZoneNote& note = trace.note(zone.facts.note);
        figure(tr("Start"), timeText(zone.start));
        figure(tr("Track"), trackTitle(trace, trace.lane(id.lane).track()));
        if (note.thread != TrackId::None)
            figure(site.kind == SiteKind::Gpu ? tr("Issued on") : tr("Begun on"), trackTitle(trace, note.thread));
        if (zone.facts.category != StringId::Empty) figure(tr("Category"), trace.strings[zone.facts.category]);
        if (note.label != SiteId::None) figure(tr("Name"), trace.name(zone.facts.site));
        if (site.function != StringId::Empty && site.function != site.name)
            figure(tr("Function"), trace.strings[site.function]);
        if (site.file != StringId::Empty) figure(tr("Location"), sourceLocation(trace, site.file, site.line));
    }

    static void drawText(Context& context, const Zone& zone) {
        const StringId own = context.trace.note(zone.facts.note).text;
        if (own == StringId::Empty) return;
        heading(tr("Text"));
        paragraph(context.trace.strings[own]);
    }

    /// For a GPU zone, the CPU time in which its commands were recorded.
    static void drawIssue(Context& context, const Zone& zone) {
        const ZoneNote& note = context.trace.note(zone.facts.note);
        if (note.issued == TimeRange()) return;
        figure(tr("CPU time"), durationText(note.issued.length()),
               tr("began {} earlier", durationText(zone.start - note.issued.start)));
        const auto issuer =
            note.thread == TrackId::None ? std::nullopt : context.trace.innermostAt(note.thread, note.issued.start);
        if (!issuer) return;
        heading(tr("Issued in"));
        zoneLink(context, -1, *issuer, trackName(context.trace, note.thread));
    }

    void drawArguments(Context& context, const Zone& zone) {
        const Trace& trace = context.trace;
        if (zone.facts.args != shownArgs_) args_ = trace.args.list(shownArgs_ = zone.facts.args);
        if (args_.empty()) return;
        heading(tr("Arguments"));
        const ImVec2 spacing = ImGui::GetStyle().ItemSpacing;
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(4), px(2)});
        ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {spacing.x / 2, 0});
        if (ImGui::BeginTable("arguments", 3, ImGuiTableFlags_RowBg)) {
            ImGui::TableSetupColumn("key", ImGuiTableColumnFlags_WidthStretch, 2);
            ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 3);
            ImGui::TableSetupColumn("actions", ImGuiTableColumnFlags_WidthFixed,
                                    2 * buttonWidth(icon::kCopy, "") + px(2));
            ImGuiListClipper clipper;
            for (clipper.Begin(static_cast<int>(args_.size())); clipper.Step();) {
                for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index)
                    drawArgument(context, index);
            }
            ImGui::EndTable();
        }
        ImGui::PopStyleVar(2);
    }

    void drawArgument(Context& context, int index) const {
        const Arg& arg = args_[index];
        Highlight& highlight = context.session.highlight;
        const std::string_view key = shortKey(context.trace.strings[arg.key]);
        const std::string value = arg.value.toString(context.trace.strings);
        ImGui::PushID(index);
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        text(key, color::kMuted);
        ImGui::TableNextColumn();
        text(value);
        ImGui::TableNextColumn();
        const bool lit = highlight.argument == arg;
        if (button(icon::kHighlight, "", tr("Highlight zones with the same value"), lit ? Look::On : Look::Flat)) {
            highlight = lit ? Highlight() : Highlight{.reason = fmt::format("{} = {}", key, value), .argument = arg};
        }
        ImGui::SameLine(0, px(2));
        if (button(icon::kCopy, "", tr("Copy the value"), Look::Flat)) ImGui::SetClipboardText(value.c_str());
        ImGui::PopID();
    }

    void drawChildren(Context& context, ZoneId id, const Zone& zone) {
        const ZoneRun run = context.trace.childrenOf(id);
        if (run.first == run.last) return;
        heading(tr("Children ({})", formatCount(run.last - run.first)));
        const auto& groups = context.compute(children_, id, groupChildren);
        if (!groups || !children_.current()) return;
        report::RowSource<ChildGroup> rows(*groups);
        rows.add("name", "Child", report::ColumnType::Text,
                 [&](const ChildGroup& row) { return context.trace.name(row.site); });
        rows.add("count", "Count", report::ColumnType::Count, &ChildGroup::count);
        rows.add("total", "Total", report::ColumnType::Duration, &ChildGroup::total);
        rows.add("share", "Share", report::ColumnType::Share, [&](const ChildGroup& row) {
            return 100 * static_cast<double>(row.total) / static_cast<double>(std::max<Nanos>(zone.duration, 1));
        });
        const auto drawName = [&](std::size_t row) { drawSiteName(context.trace, (*groups)[row].site); };
        const auto clicked = childTable_.draw(
            "children", ListTable::heightFor(groups->size(), 8),
            {rows.table(), {{"name", 0, drawName}, {"count", 48}, {"total", 62}, mutedColumn("share", 48)}});
        if (clicked) context.session.select((*groups)[*clicked].longest);
    }

    Computed<SiteId, Distribution> peers_;
    Computed<ZoneId, std::vector<ChildGroup>> children_;
    ListTable childTable_;
    ZoneContext around_;
    ZoneFlows flows_;
    ArgsId shownArgs_{};
    std::vector<Arg> args_;
};

}  // namespace

extern const PanelKind kZonePanel = kindOf<ZonePanel>("zone", translatable("Details"), icon::kZone, Dock::Side);

}  // namespace zs::ui
