#include <fmt/core.h>

#include "core/analysis/zone_contents.h"
#include "core/model/labels.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

void describeRun(const Context& context, const Track& thread, const Run& run) {
    text("Running", color::kRunning, Face::Bold);
    figure("Time", durationText(run.time.length()));
    if (!thread.isFiber) figure("Core", std::to_string(run.cpu));
    if (run.priority) figure("Priority", std::to_string(*run.priority));
    if (run.host != TrackId::None) figure("On thread", trackTitle(context.trace, run.host));
    if (run.endReason != StringId::Empty) figure("Then", context.trace.strings[run.endReason]);
}

/// The time before run `next`, which may be one past the last.
void describeGap(const Context& context, const Track& thread, std::size_t next, TimeRange time, bool ready) {
    const Trace& trace = context.trace;
    const Column<Run>& runs = thread.schedule.runs;
    text(ready ? "Ready, waiting for a core" : "Waiting", ready ? color::kReady : color::kText, Face::Bold);
    figure("Time", durationText(time.length()));
    if (next > 0 && runs[next - 1].endReason != StringId::Empty)
        figure("Reason", trace.strings[runs[next - 1].endReason]);
    if (next > 0 && !ready && runs[next - 1].blockedIn != StringId::Empty)
        figure("Blocked in", trace.strings[runs[next - 1].blockedIn]);
    if (next > 0 && !ready && runs[next - 1].waitedForIo)
        figure("On I/O", runs[next - 1].waitedForIo.value_or(false) ? "yes" : "no");
    if (next < runs.size() && runs[next].waker != SystemThreadId::None)
        figure("Woken by", systemThreadTitle(trace, runs[next].waker));
    if (next > 0 && next < runs.size() && runs[next].seen != Run::Seen::OnlyWake && !thread.isFiber)
        figure("Core", fmt::format("{} → {}", runs[next - 1].cpu, runs[next].cpu));
    if (next > 0) drawTooltipStack(context, waitStackAfter(thread, next - 1));
}

void pointAtState(Canvas& canvas, const Track& thread) {
    Context& context = canvas.context;
    const Schedule& schedule = thread.schedule;
    const Nanos time = canvas.view.timeAt(canvas.pointer->x);
    if (time < schedule.runs[0].ready || time > std::max(context.trace.known().end, schedule.runs.back().time.end))
        return;
    TimeRange span;
    if (const auto index = zoneAt(schedule.running.lane(), canvas.view, canvas.pointer->x, 0.5F)) {
        const Run& run = schedule.runs[*index];
        span = run.time;
        canvas.hit.describe = [&context, &thread, &run] { describeRun(context, thread, run); };
    } else {
        const std::size_t next = schedule.firstRunFrom(time);
        const Nanos woken = next < schedule.runs.size() ? schedule.runs[next].ready : context.trace.known().end;
        const bool ready = next < schedule.runs.size() && time >= woken;
        span = ready ? TimeRange{woken, schedule.runs[next].time.start}
                     : TimeRange{schedule.runs[next - 1].time.end, woken};
        canvas.hit.describe = [&context, &thread, next, span, ready] {
            describeGap(context, thread, next, span, ready);
        };
    }
    canvas.hit.doubleClick = [&context, span] { context.session.camera.frame(span); };
}

void drawStates(Canvas& canvas, float top, TrackId thread) {
    const Trace& trace = canvas.context.trace;
    const Schedule& schedule = trace.track(thread).schedule;
    fill(canvas.draw,
         {{canvas.view.xOf(schedule.runs[0].ready), top + px(3)},
          {canvas.view.xOf(std::max(trace.known().end, schedule.runs.back().time.end)), top + px(5)}},
         color::kWaiting);
    for (const auto& [strip, tint] :
         {std::pair(&schedule.ready, color::kReady), std::pair(&schedule.running, color::kRunning)}) {
        for (const Box& box : boxesOf(canvas, *strip)) {
            fill(canvas.draw, {{box.left, top + px(1)}, {box.right, top + px(7)}},
                 withAlpha(tint, 70 + static_cast<unsigned>(185 * box.busy)));
        }
    }
    if (canvas.pointsAt(top, top + px(9))) pointAtState(canvas, trace.track(thread));
}

}  // namespace

Row stateRow(TrackId thread) { return shortRow(px(9), drawStates, thread); }

}  // namespace zs::ui
