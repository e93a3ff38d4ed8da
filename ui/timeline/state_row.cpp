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
    const Schedule& runs = thread.schedule;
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
    if (next > 0) drawTooltipStack(context, waitStackAfter(trace, thread, next - 1));
}

void pointAtState(Canvas& canvas, const Track& thread) {
    Context& context = canvas.context;
    const Schedule& schedule = thread.schedule;
    const Nanos time = canvas.view.timeAt(canvas.pointer->x);
    TimeRange span;
    if (const auto index = zoneAt(schedule.running.lane(), canvas.view, canvas.pointer->x, 0.5F)) {
        const Run run = schedule[*index];
        span = run.time;
        canvas.hit.describe = [&context, &thread, run] { describeRun(context, thread, run); };
    } else {
        const std::size_t next = schedule.firstRunFrom(time);
        const Nanos woken = next < schedule.size() ? schedule[next].ready() : context.trace.known().end;
        const bool ready = next < schedule.size() && time >= woken;
        span = ready ? TimeRange{woken, schedule[next].time.start} : TimeRange{schedule[next - 1].time.end, woken};
        canvas.hit.describe = [&context, &thread, next, span, ready] {
            describeGap(context, thread, next, span, ready);
        };
    }
    canvas.hit.doubleClick = [&context, span] { context.session.camera.frame(span); };
}

/// The waits for a core that can be seen. Those between runs too close to tell apart cannot.
void drawReadyTimes(Canvas& canvas, const Schedule& schedule, float top, float bottom) {
    const TimeRange shown = canvas.view.range();
    std::vector<Span> spans;
    schedule.running.lane().summarize(shown, canvas.view.step(1), spans);
    spans.push_back({{}, schedule.running.lane().firstStartingFrom(shown.end)});
    for (const Span& span : spans) {
        if (span.first == schedule.size()) continue;
        const Nanos start = span.count > 0 ? span.start : schedule.timeOf(span.first).start;
        const Nanos delay = std::min(schedule.details[span.first].delay, start - shown.start);
        const float left = canvas.view.xOf(std::min(start - delay, shown.end));
        const float width = canvas.view.xOf(std::min(start, shown.end)) - left;
        if (width > 0)
            fill(canvas.draw, {{left, top}, {left + std::max(width, 1.0F), bottom}},
                 withAlpha(color::kReady, 70 + static_cast<unsigned>(185 * std::min(width, 1.0F))));
    }
}

void drawStates(Canvas& canvas, float top, TrackId thread) {
    const Trace& trace = canvas.context.trace;
    const Schedule& schedule = trace.track(thread).schedule;
    const TimeRange known{schedule[0].ready(), std::max(trace.known().end, schedule.timeOf(schedule.size() - 1).end)};
    fill(canvas.draw, {{canvas.view.xOf(known.start), top + px(3)}, {canvas.view.xOf(known.end), top + px(5)}},
         color::kWaiting);
    drawReadyTimes(canvas, schedule, top + px(1), top + px(7));
    for (const Box& box : boxesOf(canvas, schedule.running)) {
        fill(canvas.draw, {{box.left, top + px(1)}, {box.right, top + px(7)}},
             withAlpha(color::kRunning, 70 + static_cast<unsigned>(185 * box.busy)));
    }
    if (canvas.pointsAt(top, top + px(9)) && known.contains(canvas.view.timeAt(canvas.pointer->x)))
        pointAtState(canvas, trace.track(thread));
}

}  // namespace

Row stateRow(TrackId thread) { return shortRow(px(9), drawStates, thread); }

}  // namespace zs::ui
