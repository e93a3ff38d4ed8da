#include "ui/timeline/row_paint.h"

namespace zs::ui {
namespace {

std::optional<Spot> pointedState(const Canvas& canvas, TrackId thread) {
    const Lane& running = canvas.context.trace.track(thread).schedule.running.lane();
    if (const auto index = zoneAt(running, canvas.view, canvas.pointer->x, 0.5F))
        return Spot{Spot::Kind::Running, thread, 0, *index};
    return stateAt(canvas.context.trace, thread, canvas.view.timeAt(canvas.pointer->x));
}

/// The waits for a core that can be seen. Those between runs too close to tell apart cannot.
void paintReadyTimes(const Canvas& canvas, const Schedule& schedule, PixelRow& row) {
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
            row.paint(std::round(left), std::max(std::round(left + width), std::round(left) + 1),
                      mix(color::kCanvas, color::kReady, 70 + static_cast<unsigned>(185 * std::min(width, 1.0F))));
    }
}

void drawStates(Canvas& canvas, float top, TrackId thread) {
    const Trace& trace = canvas.context.trace;
    const Schedule& schedule = trace.track(thread).schedule;
    const TimeRange known{schedule[0].ready(), std::max(trace.known().end, schedule.timeOf(schedule.size() - 1).end)};
    fill(canvas.draw, {{canvas.view.xOf(known.start), top + px(3)}, {canvas.view.xOf(known.end), top + px(5)}},
         color::kWaiting);
    PixelRow row = pixelRowOf(canvas, top + px(1), top + px(7));
    paintReadyTimes(canvas, schedule, row);
    for (const Box& box : boxesOf(canvas, schedule.running))
        row.paint(box.left, box.right,
                  mix(color::kCanvas, color::kRunning, 120 + static_cast<unsigned>(135 * box.busy)));
    row.draw();
    markSpots(canvas, canvas.pointsAt(top, top + px(8)) ? pointedState(canvas, thread) : std::nullopt, top + px(1),
              top + px(8), [&](const Spot& spot) { return spot.isState() && spot.thread == thread; });
}

}  // namespace

Row stateRow(TrackId thread) { return shortRow(px(8), drawStates, thread); }

}  // namespace zs::ui
