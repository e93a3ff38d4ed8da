#include <array>

#include "core/analysis/locks.h"
#include "core/model/labels.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

struct StateLook {
    const char* title;
    ImU32 tint;
};
StateLook lookOf(LockState state) {
    const std::array<StateLook, 4> looks{
        {{"", 0}, {"Holding", color::kRunning}, {"Holding and blocking", color::kLate}, {"Waiting", color::kError}}};
    return {looks[raw(state)].title, mix(looks[raw(state)].tint, color::kCanvas, 80)};
}

void describeLock(const Trace& trace, const Lock& lock, LockState state, TimeRange span, Nanos time) {
    const Site& site = trace.site(lock.site);
    text(trace.strings[lock.name], color::kText, Face::Bold);
    if (site.file != StringId::Empty) text(sourceLocation(trace, site.file, site.line), color::kMuted);
    text(lookOf(state).title, readable(lookOf(state).tint));
    figure("Time", durationText(span.length()));
    if (state == LockState::Holding) return;
    const std::vector<TrackId> others = lockUsersAt(lock, time, state == LockState::Blocking);
    for (const TrackId other : others)
        figure(state == LockState::Blocking ? "Blocks" : "Blocked by", trackTitle(trace, other));
    if (others.empty() && state == LockState::Waiting)
        text("The lock is free now; the thread has yet to take it", color::kMuted);
}

void drawLock(Canvas& canvas, float top, const Lock& lock, const Strip& states) {
    const Trace& trace = canvas.context.trace;
    for (const Box& box : boxesOf(canvas, states))
        fill(canvas.draw, {{box.left, top + px(3)}, {box.right, top + px(12)}},
             lookOf(static_cast<LockState>(box.site)).tint);
    paintRowLabel(canvas, top, std::string(icon::kLock) + " " + std::string(trace.strings[lock.name]));

    const std::optional<ZoneIndex> index = pointedSpan(canvas, states, top, top + px(17));
    if (!index) return;
    const TimeRange span = states.range(*index);
    const Nanos time = std::max(span.start, std::min(canvas.view.timeAt(canvas.pointer->x), span.end - 1));
    canvas.hit = {.describe = [&trace, &lock, state = static_cast<LockState>(states.key(*index)), span,
                               time] { describeLock(trace, lock, state, span, time); },
                  .doubleClick = [&camera = canvas.context.session.camera, span] { camera.frame(span); }};
}

}  // namespace

Row lockRow(const Lock& lock, const Strip& states) {
    return shortRow(px(17), drawLock, std::cref(lock), std::cref(states));
}

}  // namespace zs::ui
