#include "ui/spot_facts.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/icons.h"

namespace zs::ui {
namespace {

void drawLock(Canvas& canvas, float top, std::uint32_t lock, TrackId thread, const Strip& states) {
    const Trace& trace = canvas.context.trace;
    paintBoxes(canvas, boxesOf(canvas, states), top + px(3), top + px(12),
               [](const Box& box) { return lockColor(static_cast<LockState>(box.site)); });
    paintRowLabel(canvas, top, std::string(icon::kLock) + " " + std::string(trace.strings[trace.locks[lock].name]));

    const std::optional<ZoneIndex> index = pointedSpan(canvas, states, top, top + px(15));
    markSpots(canvas, index ? lockStateAt(trace, lock, thread, states.range(*index).start) : std::nullopt, top + px(3),
              top + px(13), [&](const Spot& spot) {
                  return spot.kind == Spot::Kind::Lock && spot.subject == lock && spot.thread == thread;
              });
}

}  // namespace

Row lockRow(std::uint32_t lock, TrackId thread, const Strip& states) {
    return shortRow(px(15), drawLock, lock, thread, std::cref(states));
}

}  // namespace zs::ui
