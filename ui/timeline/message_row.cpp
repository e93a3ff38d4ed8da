#include "ui/timeline/row_paint.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

/// The first colour among the first few, so that a warning shows among plain messages.
ImU32 markColor(const Trace& trace, const Column<MessageIndex>& own, const Mark& mark) {
    for (std::size_t index = 0; index < std::min<std::size_t>(mark.count, 16); ++index) {
        const Message& message = trace.messages[own[mark.first + index]];
        if (message.color || message.severity > Severity::Info) return messageColor(message);
    }
    return color::kMuted;
}

void drawMark(Canvas& canvas, float x, float top, ImU32 tint, bool several) {
    const float half = px(3.5F);
    canvas.draw.AddTriangleFilled({x - half, top + px(2)}, {x + half, top + px(2)}, {x, top + px(8)}, tint);
    if (several) fill(canvas.draw, {{x - half, top}, {x + half, top + px(1)}}, tint);
}

void drawMessages(Canvas& canvas, float top, TrackId thread) {
    const Trace& trace = canvas.context.trace;
    Session& session = canvas.context.session;
    const Column<MessageIndex>& own = trace.track(thread).messages;
    const auto timeOf = [&](std::size_t index) { return trace.messages.get<&Message::time>(own[index]); };
    const std::optional<Mark> hit = paintMarks(
        canvas, own.size(), px(5), canvas.pointsAt(top - px(2), top + px(8)), timeOf,
        [&](const Mark& mark) { drawMark(canvas, mark.x, top, markColor(trace, own, mark), mark.count > 1); });
    if (session.selection.message && trace.messages[*session.selection.message].thread == thread) {
        drawMark(canvas, std::round(canvas.view.xOf(trace.messages[*session.selection.message].time)), top,
                 color::kHighlight, false);
    }
    if (!hit) return;

    const MessageIndex index = own[hit->first];
    const TimeRange times{timeOf(hit->first), timeOf(hit->first + hit->count - 1)};
    canvas.hit = hitOnMessage(canvas.context, index);
    canvas.hit.describe = [first = canvas.hit.describe, others = hit->count - 1] {
        first();
        if (others > 0) text(tr("and {}", tr.counted(others, "more message")), color::kFaint);
    };
    canvas.hit.doubleClick = [&session, times] { session.camera.frame(times); };
}

}  // namespace

Row messageRow(TrackId thread) { return shortRow(px(8), drawMessages, thread); }

}  // namespace zs::ui
