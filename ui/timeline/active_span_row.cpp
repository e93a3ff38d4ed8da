#include "core/base/units.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

/// From a thread's first call to its last, for a file that has no single calls.
class ActiveSpanRow final : public Row {
public:
    explicit ActiveSpanRow(TrackId thread) : thread_(thread) {}

    [[nodiscard]] double height() const override { return px(22); }

    void draw(Canvas& canvas, double rowTop) const override {
        Session& session = canvas.context.session;
        const Life& life = canvas.context.trace.track(thread_).life;
        const TimeRange span{life.start.value_or(0), life.end.value_or(0)};
        const auto top = static_cast<float>(rowTop);
        const float left = std::floor(canvas.view.xOf(span.start));
        const Box box{.left = left, .right = std::max(left + px(3), canvas.view.xOf(span.end))};
        fill(canvas.draw, {{box.left, top}, {box.right, top + px(18)}}, mix(trackColor(thread_), color::kCanvas, 70),
             px(2));
        paintBoxLabel(canvas, box, top, px(18), "Active for " + formatDuration(span.length()), color::kText);
        if (!canvas.pointsAt(top, top + px(18)) || canvas.pointer->x < box.left - px(2) ||
            canvas.pointer->x > box.right + px(2))
            return;
        canvas.hit = {.describe =
                          [&session, span] {
                              text("From the first call to the last", color::kText, Face::Bold);
                              figure("Time", formatDuration(span.length()));
                              figure("Start", session.timeText(span.start));
                          },
                      .doubleClick = [&session, span] { session.camera.frame(span); }};
    }

private:
    TrackId thread_;
};

}  // namespace

std::unique_ptr<Row> makeActiveSpanRow(TrackId thread) { return std::make_unique<ActiveSpanRow>(thread); }

}  // namespace zs::ui
