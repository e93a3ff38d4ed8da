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

void drawZoneList(Context& context, ListTable& table, const char* id, std::span<const ZoneId> zones) {
    constexpr std::array<ListColumn, 3> kColumns{{{"Zone"}, {"Track", 96}, {"Time", 62, true}}};
    const Trace& trace = context.trace;
    const auto clicked =
        table.draw(id, ListTable::heightFor(std::min<std::size_t>(zones.size(), 8)),
                   {.columns = kColumns,
                    .rows = zones.size(),
                    .drawRow =
                        [&](std::size_t row) {
                            const Zone zone = trace.zone(zones[row]);
                            ListTable::nextCell();
                            swatch(nameColor(trace, zone.facts.site));
                            text(zoneLabel(trace, zone.facts.site, zone.facts.note));
                            ListTable::textCell(trackName(trace, trace.lane(zones[row].lane).track()), color::kMuted);
                            ListTable::figureCell(zone.unfinished ? "open" : formatDuration(zone.duration));
                        },
                    .isSelected = [&](std::size_t row) { return zones[row] == context.session.selectedZone; }});
    if (clicked) context.session.select(zones[*clicked]);
}

}  // namespace

ZoneFlows::Found ZoneFlows::find(const Trace& trace, ZoneId id, const std::stop_token& stop) {
    constexpr std::size_t kMostFlows = 2000;
    Found found{.launched = launchedBy(trace, id, stop)};
    for (const ZoneId zone : found.launched)
        found.launchedTime = addDurations(found.launchedTime, trace.zone(zone).duration);
    const std::vector<Flow> flows = flowChain(trace, id, kMostFlows);
    found.chainIsCut = flows.size() >= kMostFlows / 2;
    std::set<ZoneId> seen;
    for (const Flow& flow : flows) {
        for (const ZoneId zone : {flow.from, flow.to}) {
            if (seen.insert(zone).second) found.chain.push_back(zone);
        }
    }
    return found;
}

void ZoneFlows::drawLaunchedTime(Context& context, ZoneId id) {
    if (!context.trace.hasLaunches()) return;
    found_ = computed_.get(context.jobs, id, [trace = context.session.trace](ZoneId zone, const std::stop_token& stop) {
        return find(*trace, zone, stop);
    });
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
