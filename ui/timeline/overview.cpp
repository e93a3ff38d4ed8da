#include "ui/timeline/overview.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/activity.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/probe.h"

namespace zs::ui {

namespace {

/// Ticks for the search's hits at the top, and the user's marks.
void drawFinds(const Session& session, const Viewport& whole, const Rect& rect) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const std::span<const SearchHits::Hit> hits =
        session.searchHits ? std::span(session.searchHits->hits) : std::span<const SearchHits::Hit>();
    for (auto hit = hits.begin(); hit != hits.end();) {
        const float x = std::floor(whole.xOf(hit->time));
        const Rect tick{{x, rect.min.y}, {x + px(2), rect.min.y + px(7)}};
        fill(draw, tick, color::kHighlight);
        Probe::record("search tick", tick);
        hit = std::ranges::lower_bound(hit + 1, hits.end(), whole.timeAt(tick.max.x), {}, &SearchHits::Hit::time);
    }
    for (const Bookmark& mark : session.marks) {
        const float x = std::floor(whole.xOf(mark.time.start));
        fill(draw, {{x, rect.max.y - px(4)}, {std::max(x + px(3), whole.xOf(mark.time.end)), rect.max.y}},
             color::kMark);
    }
}

}  // namespace

void Overview::draw(Context& context, const Rect& rect) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    Camera& camera = context.session.camera;
    // Stray events count only once the view has left the rest.
    const TimeRange home = camera.home().range();
    const TimeRange target = camera.target().range();
    const bool isHome = target.end >= home.start && target.start <= home.end && target.length() / 4 <= home.length();
    const Viewport whole(isHome ? camera.home() : camera.whole(), rect.min.x, rect.width());
    const TimeRange visible = camera.window().range();
    const float left = std::round(whole.xOf(visible.start));
    const float right = std::max(std::round(whole.xOf(visible.end)), left + px(3));

    fill(draw, rect, color::kCanvas);
    fill(draw, {{left, rect.min.y}, {right, rect.max.y}}, mix(color::kCanvas, color::kAccent, 22));
    const auto buckets = static_cast<std::size_t>(std::max(1.0F, rect.width() / px(2)));
    const auto& measured = context.compute(
        activity_, {buckets, isHome && camera.home() != camera.whole() ? context.session.bulk.time : kAllTime},
        [](const Trace& trace, const auto& key, const std::stop_token& stop) {
            const TimeRange range = key.second == kAllTime ? trace.bounds : key.second;
            return std::pair(range, computeActivity(trace, range, key.first, stop));
        });
    if (measured) {
        const auto& [bounds, activity] = *measured;
        const float most = *std::ranges::max_element(activity);
        const float start = whole.xOf(bounds.start);
        const float width = (whole.xOf(bounds.end) - start) / static_cast<float>(activity.size());
        for (std::size_t index = 0; index < activity.size(); ++index) {
            if (activity[index] <= 0) continue;
            const float x = start + width * static_cast<float>(index);
            const float height = std::max(1.0F, (rect.height() - px(6)) * activity[index] / most);
            fill(draw,
                 {{std::round(x), std::round(rect.max.y - height)},
                  {std::round(start + width * static_cast<float>(index + 1)), rect.max.y}},
                 x + width >= left && x <= right ? mix(color::kAccent, color::kCanvas, 100) : color::kControlHover);
        }
    }
    drawFinds(context.session, whole, rect);
    if (left > rect.min.x || right < rect.max.x)
        draw.AddRect({left, rect.min.y}, {right, rect.max.y}, color::kAccent, px(2));

    interactiveArea("activity", rect);
    handleInput(camera, whole, left, right);
    if (picking_ && ImGui::IsItemActive()) {
        const auto [from, to] = std::minmax(ImGui::GetIO().MouseClickedPos[0].x, ImGui::GetIO().MousePos.x);
        fill(draw, {{from, rect.min.y}, {to, rect.max.y}}, withAlpha(color::kAccent, 70));
    }
}

void Overview::handleInput(Camera& camera, const Viewport& whole, float left, float right) {
    const ImGuiIO& io = ImGui::GetIO();
    const float x = io.MousePos.x;
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) camera.zoom(std::pow(0.75, io.MouseWheel), 0.5);
    if (ImGui::IsItemClicked()) {
        picking_ = io.KeyShift || (left <= whole.left() && right >= whole.right() - 1);
        if (!picking_ && (x < left - px(3) || x > right + px(3))) camera.centerOn(whole.timeAt(x));
    } else if (picking_ && ImGui::IsItemDeactivated()) {
        const auto [from, to] = std::minmax(io.MouseClickedPos[0].x, x);
        if (to - from > px(2)) camera.frame({whole.timeAt(from), whole.timeAt(to)});
        picking_ = false;
    } else if (!picking_ && ImGui::IsItemActive() && io.MouseDelta.x != 0) {
        camera.pan(io.MouseDelta.x * whole.nanosPerPixel() / camera.target().span);
        camera.arrive();
    }
}

}  // namespace zs::ui
