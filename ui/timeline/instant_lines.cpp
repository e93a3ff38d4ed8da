#include "core/model/tables/wide_instants.h"
#include "ui/timeline/decorations.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/probe.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

std::optional<MessageIndex> messageOf(const Trace& trace, const WideInstant& instant) {
    const Column<MessageIndex>& own = trace.track(instant.thread).messages;
    const auto [first, last] = indexesIn({instant.time, instant.time}, own.size(), [&](std::size_t index) {
        return trace.messages.get<&Message::time>(own[index]);
    });
    for (std::size_t index = first; index < last; ++index) {
        if (trace.messages[own[index]].text == instant.name) return own[index];
    }
    return std::nullopt;
}

}  // namespace

void drawInstantLines(Canvas& canvas, const std::function<std::pair<float, float>(ProcessId)>& extentOf) {
    const Trace& trace = canvas.context.trace;
    const Table<WideInstant>& instants = trace.tables[kWideInstants];
    const auto timeOf = [&](std::size_t index) { return instants[index].time; };
    const IndexRange inView = indexesIn(canvas.view.range(), instants.size(), timeOf);
    // Very many would bury the zones, so they fade.
    const unsigned alpha = inView.last - inView.first > 40 ? 36 : 150;
    const auto drawLine = [&](float x, const WideInstant& instant, float room) {
        const auto [top, bottom] = instant.isGlobal ? std::pair(canvas.area.min.y, canvas.area.max.y)
                                                    : extentOf(trace.track(instant.thread).process);
        if (top >= bottom) return;
        const Rect line{{x, top}, {x + 1, bottom}};
        fill(canvas.draw, line, withAlpha(color::kMuted, alpha));
        Probe::record("instant line", line);
        if (room > px(60) && x > canvas.area.min.x + px(260) && alpha > 100)
            drawText(canvas.draw, {x + px(5), top + px(4)}, trace.strings[instant.name], color::kMuted, Face::Small,
                     std::min(room - px(10), px(240)));
        const bool isPointed = canvas.pointsAt(top, bottom) && std::abs(canvas.pointer->x - x) <= px(2);
        const auto message = isPointed && !canvas.hit.describe ? messageOf(trace, instant) : std::nullopt;
        if (message) canvas.hit = hitOnMessage(canvas.context, *message);
    };
    paintMarks(canvas, instants.size(), px(4), false, timeOf, [&](const Mark& mark) {
        constexpr std::size_t kMostInMark = 4;
        const std::size_t next = mark.first + mark.count;
        const float room = (next < instants.size() ? canvas.view.xOf(timeOf(next)) : canvas.area.max.x) - mark.x;
        for (std::size_t index = 0; index < std::min(mark.count, kMostInMark); ++index)
            drawLine(mark.x, instants[mark.first + index], index == 0 ? room : 0);
    });
}

}  // namespace zs::ui
