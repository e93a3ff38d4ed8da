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
    if (contents_ && !contents_->cpus.empty()) figure(tr("Cores"), fmt::format("{}", fmt::join(contents_->cpus, ", ")));
}

void ZoneContext::drawLists(Context& context, ZoneId id) {
    if (!contents_) return;
    if (!contents_->waits.empty()) drawWaits(context, context.trace.lane(id.lane).track());
    drawSamples(context, id);
    if (!contents_->messages.empty()) drawMessages(context);
    if (!contents_->allocations.empty()) drawAllocations(context);
}

void ZoneContext::drawWaits(Context& context, TrackId thread) {
    const Trace& trace = context.trace;
    const std::vector<Wait>& waits = contents_->waits;
    const Schedule& runs = trace.track(thread).schedule;
    heading(tr("Off the CPU ({})", formatCount(waits.size())));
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
    if (!clicked) return;
    const TimeRange time = waits[*clicked].time;
    context.session.camera.frame(time);
    if (const std::optional<Spot> state = stateAt(trace, thread, time.start + time.length() / 2))
        context.session.selection.pick(*state);
}

void ZoneContext::drawSamples(Context& context, ZoneId id) {
    const Trace& trace = context.trace;
    const SampleList* const list = trace.timedSamples(trace.track(trace.lane(id.lane).track()));
    if (list == nullptr) return;
    const SampleSetId set = list->set;
    const auto& functions =
        context.compute(sampled_, id, [set](const Trace& own, ZoneId zone, const std::stop_token& stop) {
            std::set<TrackId> others;
            for (std::uint32_t track = 0; track < own.tracks.size(); ++track)
                others.insert(others.end(), TrackId{track});
            others.erase(own.lane(zone.lane).track());
            return sampledFunctions(own, set, own.zone(zone).range(), stop, others);
        });
    if (!functions || !sampled_.current() || functions->empty()) return;
    std::uint64_t count = 0;
    for (const SampledFunction& function : *functions) count += function.self;
    heading(tr("Samples ({})", formatCount(count)));
    report::RowSource<SampledFunction> rows(*functions);
    rows.add("name", "Function", report::ColumnType::Text,
             [&](const SampledFunction& row) { return functionText(context, row.frame.function); });
    rows.add("self", "Self", report::ColumnType::Count, &SampledFunction::self);
    rows.add("total", "Inclusive", report::ColumnType::Count, &SampledFunction::inclusive);
    const ListColumn self{.key = "self", .width = 56, .fullBar = static_cast<double>(count)};
    const auto clicked = samples_.draw("zone samples", ListTable::heightFor(functions->size(), 6),
                                       {rows.table(), {{"name"}, self, {"total", 66}}});
    if (clicked) showCalls(context, (*functions)[*clicked].frame.function, set);
}

void ZoneContext::drawMessages(Context& context) {
    const std::vector<MessageIndex>& messages = contents_->messages;
    heading(tr("Messages ({})", formatCount(messages.size())));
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
    heading(tr("Allocations ({})", formatCount(made.size())));
    figure(tr("Allocated"), formatBytes(contents_->allocatedBytes),
           tr("{} outlived the zone", formatBytes(contents_->keptBytes)));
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
