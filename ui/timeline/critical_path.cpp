#include "ui/timeline/decorations.h"
#include "ui/widgets/probe.h"
#include "ui/widgets/theme.h"

namespace zs::ui {

void drawCriticalPath(Canvas& canvas, const std::function<double(TrackId, std::optional<LaneId>)>& topOf) {
    const std::shared_ptr<const std::vector<Stint>>& path = canvas.context.session.path;
    if (!path) return;
    const Trace& trace = canvas.context.trace;
    const Rect& area = canvas.area;
    // One line along the top of each track's zones, which steps from track to track.
    std::vector<ImVec2> points;
    for (const Stint& leg : *path) {
        const Track& track = trace.track(leg.track);
        const double top =
            topOf(leg.track, track.laneCount > 0 ? std::optional(LaneId{track.firstLane}) : std::nullopt);
        const auto y = static_cast<float>(std::clamp<double>(top, area.min.y - px(8), area.max.y + px(8)));
        for (const Nanos time : {leg.time.start, leg.time.end})
            points.emplace_back(std::round(std::clamp(canvas.view.xOf(time), area.min.x - px(8), area.max.x + px(8))),
                                std::round(y));
        Probe::record("critical path", {points[points.size() - 2], points.back()});
    }
    for (const auto& [tint, rim] : {std::pair(color::kCanvas, px(1)), std::pair(color::kHighlight, 0.0F)}) {
        for (std::size_t index = 1; index < points.size(); ++index) {
            const float half = (index % 2 == 1 ? px(2) : px(1)) + rim;
            const auto [top, bottom] = std::minmax(points[index - 1].y, points[index].y);
            fill(canvas.draw,
                 {{points[index - 1].x - px(1) - rim, top - half}, {points[index].x + px(1) + rim, bottom + half}},
                 tint);
        }
    }
}

}  // namespace zs::ui
