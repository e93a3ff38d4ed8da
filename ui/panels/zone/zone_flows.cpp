#include "ui/panels/zone/zone_flows.h"

#include <fmt/core.h>

#include "core/analysis/launches.h"
#include "core/analysis/neighbours.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/widgets/controls.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

void drawZoneList(Context& context, ListTable& list, const char* id, std::span<const FlowEnd> ends) {
    const Trace& trace = context.trace;
    Session& session = context.session;
    const auto zoneAt = [&](FlowEnd end) { return end.isInstant() ? Zone() : trace.zone(end.zone()); };
    const auto nameOf = [&](FlowEnd end) {
        return end.isInstant() ? trace.nameOf(end) : zoneLabel(trace, zoneAt(end).facts.site, zoneAt(end).facts.note);
    };
    report::RowSource<FlowEnd> rows(ends);
    rows.add("name", "Zone", report::ColumnType::Text, nameOf);
    rows.add("track", "Track", report::ColumnType::Text,
             [&](FlowEnd end) { return trackName(trace, trace.trackOf(end)); });
    rows.add("time", "Time", report::ColumnType::Duration, [&](FlowEnd end) {
        return end.isInstant()          ? report::Cell(std::string_view(tr("instant")))
               : zoneAt(end).unfinished ? std::string_view(tr("open"))
                                        : report::Cell(zoneAt(end).duration);
    });
    const auto drawName = [&](std::size_t row) {
        swatch(ends[row].isInstant() ? color::kMuted : nameColor(trace, zoneAt(ends[row]).facts.site));
        text(nameOf(ends[row]));
    };
    const auto isSelected = [&](std::size_t row) {
        return ends[row].isInstant() ? ends[row].instant() == session.selection.message
                                     : ends[row].zone() == session.selection.zone;
    };
    const auto clicked =
        list.draw(id, ListTable::heightFor(ends.size(), 8),
                  {rows.table(), {{"name", 0, drawName}, mutedColumn("track", 96), {"time", 62}}, isSelected});
    if (clicked)
        ends[*clicked].isInstant() ? session.goTo(ends[*clicked].instant()) : session.select(ends[*clicked].zone());
}

}  // namespace

ZoneFlows::Found ZoneFlows::find(const Trace& trace, ZoneId id, const std::stop_token& stop) {
    constexpr std::size_t kMostFlows = 2000;
    Found found;
    for (const ZoneId zone : launchedBy(trace, id, stop)) {
        found.launched.emplace_back(zone);
        found.launchedTime = addDurations(found.launchedTime, trace.zone(zone).duration);
    }
    const std::vector<Flow> flows = flowChain(trace, id, kMostFlows);
    found.chainIsCut = flows.size() >= kMostFlows / 2;
    std::set<FlowEnd> seen;
    for (const Flow& flow : flows) {
        for (const FlowEnd end : {flow.from, flow.to}) {
            if (seen.insert(end).second) found.chain.push_back(end);
        }
    }
    return found;
}

void ZoneFlows::drawLaunchedTime(Context& context, ZoneId id) {
    if (!context.trace.hasLaunches()) return;
    found_ = context.compute(computed_, id, find);
    if (!computed_.current()) found_.reset();
    if (found_ && !found_->launched.empty())
        figure(tr("Launched"), durationText(found_->launchedTime),
               context.trace.info.excerpt ? tr("in {} of the part", tr.counted(found_->launched.size(), "zone"))
                                          : tr("in {} elsewhere", tr.counted(found_->launched.size(), "zone")));
}

void ZoneFlows::drawLists(Context& context) {
    if (!found_) return;
    if (!found_->launched.empty()) {
        heading(tr("Launched ({})", formatCount(found_->launched.size())));
        drawZoneList(context, launched_, "launched", found_->launched);
    }
    if (found_->chain.empty()) return;
    heading(tr("Flow chain ({}{}); J and K step along it", found_->chainIsCut ? tr("the nearest ") : "",
               formatCount(found_->chain.size())));
    drawZoneList(context, chain_, "chain", found_->chain);
}

}  // namespace zs::ui
