#include "ui/panels/zone/zone_context.h"

#include <fmt/ranges.h>

#include "core/base/units.h"
#include "core/model/labels.h"
#include "core/report/tables.h"
#include "ui/panels/links.h"
#include "ui/widgets/controls.h"
#include "ui/zone_look.h"

namespace zs::ui {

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
    const Schedule& runs = trace.track(thread).schedule;
    heading(fmt::format("Off the CPU ({})", formatCount(waits.size())));
    report::RowSource<Wait> rows(waits);
    rows.add("reason", "Reason", report::ColumnType::Text,
             [&](const Wait& wait) { return trace.strings[runs[wait.nextRun - 1].endReason]; });
    rows.add("waker", "Woken by", report::ColumnType::Text, [&](const Wait& wait) {
        const SystemThreadId waker = wait.nextRun < runs.size() ? runs[wait.nextRun].waker : SystemThreadId::None;
        return waker != SystemThreadId::None ? systemThreadTitle(trace, waker) : "";
    });
    rows.add("for", "For", report::ColumnType::Duration, [](const Wait& wait) { return wait.time.length(); });
    const auto clicked = waits_.draw("waits", ListTable::heightFor(waits.size(), 5),
                                     {rows.table(), {{"reason"}, mutedColumn("waker"), {"for", 62}}});
    if (clicked) context.session.camera.frame(waits[*clicked].time);
}

void ZoneContext::drawMessages(Context& context) {
    const std::vector<MessageIndex>& messages = contents_->messages;
    heading(fmt::format("Messages ({})", formatCount(messages.size())));
    const auto drawText = [&](std::size_t row) {
        const Message& message = context.trace.messages[messages[row]];
        text(context.trace.strings[message.text], messageColor(message));
    };
    const auto clicked = messages_.draw(
        "zone messages", ListTable::heightFor(messages.size(), 5),
        {report::messageTable(context.trace, messages, true), {mutedColumn("ts_ns", 112), {"text", 0, drawText}}});
    if (!clicked) return;
    context.session.goTo(messages[*clicked]);
    revealMessage(context);
}

void ZoneContext::drawAllocations(Context& context) {
    const std::vector<Allocation>& made = contents_->allocations;
    heading(fmt::format("Allocations ({})", formatCount(made.size())));
    figure("Allocated", formatBytes(contents_->allocatedBytes),
           formatBytes(contents_->keptBytes) + " outlived the zone");
    report::RowSource<Allocation> rows(made);
    rows.add("at", "At", report::ColumnType::Time, &Allocation::time);
    rows.add("size", "Size", report::ColumnType::Bytes, &Allocation::size);
    rows.add("lived", "Lived", report::ColumnType::Duration, [](const Allocation& own) {
        return own.freed == Allocation::kNeverFreed ? kUnknownTime : own.freed - own.time;
    });
    const auto drawLifetime = [&](std::size_t row) { textRight(lifetimeText(made[row])); };
    const auto describe = [&](std::size_t row) { drawStackTooltip(context, made[row].stack); };
    const auto clicked =
        allocations_.draw("zone allocations", ListTable::heightFor(made.size(), 5),
                          {rows.table(), {mutedColumn("at"), {"size", 72}, {"lived", 80, drawLifetime}}, {}, describe});
    if (clicked) context.session.camera.centerOn(made[*clicked].time);
}

}  // namespace zs::ui
