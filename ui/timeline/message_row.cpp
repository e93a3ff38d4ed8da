#include <cmath>

#include "core/base/search.h"
#include "core/base/units.h"
#include "ui/timeline/row.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

/// A mark for each message, or for each few pixels of them.
class MessageRow final : public Row {
public:
    explicit MessageRow(TrackId thread) : thread_(thread) {}

    [[nodiscard]] double height() const override { return px(11); }

    void draw(Canvas& canvas, double rowTop) const override {
        const Trace& trace = canvas.context.trace;
        Session& session = canvas.context.session;
        const Column<MessageIndex>& own = trace.track(thread_).messages;
        const auto firstFrom = [&](std::size_t from, Nanos time) {
            return gallop(from, own.size(), [&](std::size_t i) { return trace.messages[own[i]].time < time; });
        };
        const auto top = static_cast<float>(rowTop);
        const Nanos step = canvas.view.step(px(5));
        const bool pointed = canvas.pointsAt(top - px(2), top + px(11));
        float nearest = px(7);
        std::pair<std::size_t, std::size_t> hit;
        for (std::size_t first = firstFrom(0, canvas.view.range().start & -step), last = 0; first < own.size();
             first = last) {
            const Message& message = trace.messages[own[first]];
            if (message.time > canvas.view.range().end) break;
            last = firstFrom(first, (message.time & -step) + step);
            const float x = std::round(canvas.view.xOf(message.time));
            drawMark(canvas, x, top, markColor(trace, own, first, last), last - first > 1);
            if (!pointed || std::abs(canvas.pointer->x - x) >= nearest) continue;
            nearest = std::abs(canvas.pointer->x - x);
            hit = {first, last};
        }
        if (session.selectedMessage && trace.messages[*session.selectedMessage].thread == thread_) {
            drawMark(canvas, std::round(canvas.view.xOf(trace.messages[*session.selectedMessage].time)), top,
                     color::kHighlight, false);
        }
        if (hit.first == hit.second) return;

        const MessageIndex index = own[hit.first];
        const std::size_t others = hit.second - hit.first - 1;
        const TimeRange times{trace.messages[index].time, trace.messages[own[hit.second - 1]].time};
        canvas.hit = {.describe =
                          [&session, index, others] {
                              drawMessageTooltip(session, session.trace->messages[index]);
                              if (others > 0) text("and " + formatCount(others, "more message"), color::kFaint);
                          },
                      .click =
                          [&session, index] {
                              session.selectedMessage = index;
                              session.requests.scrollToMessage = true;
                              session.requests.panels.emplace_back("messages");
                          },
                      .doubleClick = [&session, times] { session.camera.frame(times); }};
    }

private:
    /// The first colour among the first few, so that a warning shows among plain messages.
    static ImU32 markColor(const Trace& trace, const Column<MessageIndex>& own, std::size_t first, std::size_t last) {
        for (std::size_t index = first; index < std::min(last, first + 16); ++index) {
            if (trace.messages[own[index]].color) return messageColor(trace.messages[own[index]]);
        }
        return color::kMuted;
    }

    static void drawMark(Canvas& canvas, float x, float top, ImU32 tint, bool several) {
        const float half = px(3.5F);
        canvas.draw.AddTriangleFilled({x - half, top + px(3)}, {x + half, top + px(3)}, {x, top + px(9)}, tint);
        if (several) fill(canvas.draw, {{x - half, top + px(1)}, {x + half, top + px(2)}}, tint);
    }

    TrackId thread_;
};

}  // namespace

std::unique_ptr<Row> makeMessageRow(TrackId thread) { return std::make_unique<MessageRow>(thread); }

}  // namespace zs::ui
