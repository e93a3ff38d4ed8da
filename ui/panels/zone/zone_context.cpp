#include "ui/panels/zone/zone_context.h"

#include <fmt/ranges.h>

#include <array>

#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/panels/links.h"
#include "ui/widgets/controls.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

float listHeight(std::size_t rows) { return ListTable::heightFor(std::min<std::size_t>(rows, 5)); }

}  // namespace

void ZoneContext::drawCores(Context& context, ZoneId id) {
    contents_ = context.compute(computed_, id, zoneContents);
    if (!computed_.current()) contents_.reset();
    if (contents_ && !contents_->cpus.empty()) figure("Cores", fmt::format("{}", fmt::join(contents_->cpus, ", ")));
}

void ZoneContext::drawLists(Context& context, ZoneId id) {
    if (!contents_) return;
    if (!contents_->waits.empty()) drawWaits(context, context.trace.lane(id.lane).track());
    if (!contents_->messages.empty()) drawMessages(context);
    if (!contents_->allocations.empty()) drawAllocations(context);
}

void ZoneContext::drawWaits(Context& context, TrackId thread) {
    const Trace& trace = context.trace;
    const std::vector<Wait>& waits = contents_->waits;
    const Column<Run>& runs = trace.track(thread).schedule.runs;
    heading(fmt::format("Off the CPU ({})", formatCount(waits.size())));
    constexpr std::array<ListColumn, 3> kColumns{{{"Reason"}, {"Woken by"}, {"For", 62, true}}};
    const auto clicked =
        waits_.draw("waits", listHeight(waits.size()),
                    {.columns = kColumns, .rows = waits.size(), .drawRow = [&](std::size_t row) {
                         const std::size_t next = waits[row].nextRun;
                         ListTable::textCell(trace.strings[runs[next - 1].endReason]);
                         ListTable::textCell(next < runs.size() && runs[next].waker != SystemThreadId::None
                                                 ? systemThreadTitle(trace, runs[next].waker)
                                                 : "",
                                             color::kMuted);
                         ListTable::figureCell(formatDuration(waits[row].time.length()));
                     }});
    if (clicked) context.session.camera.frame(waits[*clicked].time);
}

void ZoneContext::drawMessages(Context& context) {
    const std::vector<MessageIndex>& messages = contents_->messages;
    heading(fmt::format("Messages ({})", formatCount(messages.size())));
    constexpr std::array<ListColumn, 2> kColumns{{{"At", 112}, {"Message"}}};
    const auto clicked =
        messages_.draw("zone messages", listHeight(messages.size()),
                       {.columns = kColumns, .rows = messages.size(), .drawRow = [&](std::size_t row) {
                            const Message& message = context.trace.messages[messages[row]];
                            ListTable::textCell(context.session.timeText(message.time), color::kMuted);
                            ListTable::textCell(context.trace.strings[message.text], messageColor(message));
                        }});
    if (!clicked) return;
    context.session.goTo(messages[*clicked]);
    revealMessage(context);
}

void ZoneContext::drawAllocations(Context& context) {
    const std::vector<const Allocation*>& made = contents_->allocations;
    heading(fmt::format("Allocations ({})", formatCount(made.size())));
    figure("Allocated", formatBytes(contents_->allocatedBytes),
           formatBytes(contents_->keptBytes) + " outlived the zone");
    constexpr std::array<ListColumn, 3> kColumns{{{"At"}, {"Size", 72, true}, {"Lived", 80, true}}};
    const auto clicked =
        allocations_.draw("zone allocations", listHeight(made.size()),
                          {.columns = kColumns,
                           .rows = made.size(),
                           .drawRow =
                               [&](std::size_t row) {
                                   ListTable::textCell(context.session.timeText(made[row]->time), color::kMuted);
                                   ListTable::figureCell(formatBytes(made[row]->size));
                                   ListTable::figureCell(lifetimeText(*made[row]));
                               },
                           .describe = [&](std::size_t row) { drawStackTooltip(context, made[row]->stack); }});
    if (clicked) context.session.camera.centerOn(made[*clicked]->time);
}

}  // namespace zs::ui
