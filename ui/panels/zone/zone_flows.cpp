#include "ui/panels/zone/zone_flows.h"

#include <fmt/core.h>

#include <array>

#include "core/analysis/launches.h"
#include "core/analysis/neighbours.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/widgets/controls.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

void drawEnd(const Trace& trace, FlowEnd end) {
    const Zone zone = end.isInstant() ? Zone() : trace.zone(end.zone());
    ListTable::nextCell();
    swatch(end.isInstant() ? color::kMuted : nameColor(trace, zone.facts.site));
    text(end.isInstant() ? trace.nameOf(end) : zoneLabel(trace, zone.facts.site, zone.facts.note));
    ListTable::textCell(trackName(trace, trace.trackOf(end)), color::kMuted);
    ListTable::figureCell(end.isInstant() ? "instant" : zone.unfinished ? "open" : formatDuration(zone.duration));
}

void drawZoneList(Context& context, ListTable& table, const char* id, std::span<const FlowEnd> ends) {
    constexpr std::array<ListColumn, 3> kColumns{{{"Zone"}, {"Track", 96}, {"Time", 62, true}}};
    Session& session = context.session;
    const auto clicked = table.draw(id, ListTable::heightFor(std::min<std::size_t>(ends.size(), 8)),
                                    {.columns = kColumns,
                                     .rows = ends.size(),
                                     .drawRow = [&](std::size_t row) { drawEnd(context.trace, ends[row]); },
                                     .isSelected =
                                         [&](std::size_t row) {
                                             return ends[row].isInstant()
                                                        ? ends[row].instant() == session.selection.message
                                                        : ends[row].zone() == session.selection.zone;
                                         }});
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
        figure("Launched", formatDuration(found_->launchedTime),
               "in " + formatCount(found_->launched.size(), "zone") +
                   (context.trace.info.excerpt ? " of the part" : " elsewhere"));
}

void ZoneFlows::drawLists(Context& context) {
    if (!found_) return;
    if (!found_->launched.empty()) {
        heading(fmt::format("Launched ({})", formatCount(found_->launched.size())));
        drawZoneList(context, launched_, "launched", found_->launched);
    }
    if (found_->chain.empty()) return;
    heading(fmt::format("Flow chain ({}{}); J and K step along it", found_->chainIsCut ? "the nearest " : "",
                        formatCount(found_->chain.size())));
    drawZoneList(context, chain_, "chain", found_->chain);
}

}  // namespace zs::ui
