#include "ui/timeline/row_paint.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

void drawActiveSpan(Canvas& canvas, float top, TrackId thread) {
    Session& session = canvas.context.session;
    const Life& life = canvas.context.trace.track(thread).life;
    const TimeRange span{life.start.value_or(0), life.end.value_or(0)};
    const float left = std::floor(canvas.view.xOf(span.start));
    const Box box{.left = left, .right = std::max(left + px(3), canvas.view.xOf(span.end))};
    fill(canvas.draw, {{box.left, top}, {box.right, top + px(18)}}, mix(trackColor(thread), color::kCanvas, 70), px(2));
    paintBoxLabel(canvas, box, top, px(18), tr("Active for {}", durationText(span.length())),
                  textColorOn(mix(trackColor(thread), color::kCanvas, 70)));
    if (!canvas.pointsAt(top, top + px(18)) || canvas.pointer->x < box.left - px(2) ||
        canvas.pointer->x > box.right + px(2))
        return;
    canvas.hit = {.describe =
                      [span] {
                          text(tr("From the first call to the last"), color::kText, Face::Bold);
                          figure(tr("Time"), durationText(span.length()));
                          figure(tr("Start"), timeText(span.start));
                      },
                  .doubleClick = [&session, span] { session.camera.frame(span); }};
}

}  // namespace

Row activeSpanRow(TrackId thread) { return shortRow(px(22), drawActiveSpan, thread); }

}  // namespace zs::ui
