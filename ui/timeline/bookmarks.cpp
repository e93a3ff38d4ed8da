#include <cmath>

#include "ui/panels/panels.h"
#include "ui/timeline/decorations.h"
#include "ui/widgets/text.h"

namespace zs::ui {

float bookmarksHeight(const Session& session) { return session.marks.empty() ? 0 : px(18); }

void drawBookmarkFlags(Canvas& canvas) {
    Session& session = canvas.context.session;
    fill(canvas.draw, canvas.area, color::kPanel);
    for (const Bookmark& mark : session.marks) {
        const float start = std::round(canvas.view.xOf(mark.time.start));
        const float end = std::round(canvas.view.xOf(mark.time.end));
        if (end < canvas.area.min.x || start > canvas.area.max.x) continue;
        const float width = std::min(textWidth(mark.name, Face::Small), px(260)) + px(10);
        const float left = std::min(std::max(start, canvas.area.min.x), canvas.area.max.x - width);
        const Rect flag{{left, canvas.area.min.y + px(1)}, {std::max(end + 1, left + width), canvas.area.max.y}};
        fill(canvas.draw, flag, mix(color::kPanel, color::kMark, 90), px(2));
        drawText(canvas.draw, {left + px(5), flag.min.y + px(1)}, mark.name, color::kText, Face::Small, width - px(9));
        if (!canvas.pointer || !flag.contains(*canvas.pointer)) continue;
        canvas.hit = {.describe =
                          [mark] {
                              text(mark.name, color::kText, Face::Bold);
                              figure(tr("At"), timeText(mark.time.start),
                                     mark.time.length() > 0 ? tr("for {}", durationText(mark.time.length())) : "");
                              if (!mark.note.empty()) paragraph(mark.note);
                          },
                      .click =
                          [&context = canvas.context, mark] {
                              if (mark.time.length() > 0) context.session.selection.measured = mark.time;
                              context.panels.openAfterClick("marks");
                          },
                      .doubleClick = [&session, mark] { session.goTo(mark); }};
    }
}

void drawBookmarkLines(const Canvas& canvas) {
    for (const Bookmark& mark : canvas.context.session.marks) {
        for (const Nanos time : {mark.time.start, mark.time.end}) {
            const float x = std::round(canvas.view.xOf(time));
            fill(canvas.draw, {{x, canvas.area.min.y}, {x + 1, canvas.area.max.y}}, withAlpha(color::kMark, 150));
        }
    }
}

}  // namespace zs::ui
