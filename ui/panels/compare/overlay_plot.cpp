#include "ui/panels/compare/overlay_plot.h"

#include <algorithm>
#include <cmath>

#include "core/base/units.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drag.h"

namespace zs::ui {
namespace {

Rect takePlotArea(const char* name, float height) {
    const Rect area = Rect::at(ImGui::GetCursorScreenPos(),
                               {std::max(ImGui::GetContentRegionAvail().x, px(40)), std::max(height, px(40))});
    interactiveArea(name, area);
    return area;
}

}  // namespace

RunTimes::RunTimes(const std::vector<Nanos>& base, const std::vector<Nanos>& changed) {
    constexpr std::size_t kMostInOrder = 200'000;
    if (std::max(base.size(), changed.size()) <= kMostInOrder) inOrder = {base, changed};
    sides = {Distribution(base), Distribution(changed)};
    std::vector<Nanos> extremes;
    for (const Distribution& side : sides) {
        if (side.empty()) continue;
        extremes.insert(extremes.end(), {side.min(), side[std::min(side.countBelow(1), side.size() - 1)], side.max()});
    }
    ends = Distribution(extremes);
}

void drawOverlaidHistograms(const RunTimes& times, float height) {
    Rect area = takePlotArea("both histograms", height);
    const bool hovered = ImGui::IsItemHovered();
    const Rect labels = area.cutBottom(textHeight(Face::Small) + px(2));
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    fill(draw, area, color::kCanvas);
    const Histogram axis(times.ends, {.logTime = true}, static_cast<std::size_t>(area.width() / px(7)));
    const std::array bins{axis.binsFor(times.sides[0]), axis.binsFor(times.sides[1])};
    const auto shareOf = [&](std::size_t side, std::size_t bin) {
        return static_cast<float>(bins[side][bin].count) /
               static_cast<float>(std::max<std::size_t>(times.sides[side].size(), 1));
    };
    const std::size_t count = bins[0].size();
    float tallest = 0;
    for (std::size_t bin = 0; bin < count; ++bin) tallest = std::max({tallest, shareOf(0, bin), shareOf(1, bin)});

    const auto xOf = [&](std::size_t bin) {
        return std::round(area.min.x + area.width() * static_cast<float>(bin) / static_cast<float>(count));
    };
    for (std::size_t bin = 0; bin < count; ++bin) {
        for (std::size_t side = 0; side < bins.size(); ++side) {
            if (bins[side][bin].count == 0) continue;
            const float top =
                area.max.y - std::max(px(2), std::round((area.height() - px(4)) * shareOf(side, bin) / tallest));
            fill(draw, {{xOf(bin), top}, {xOf(bin + 1), area.max.y}}, withAlpha(runColors()[side], 95));
            fill(draw, {{xOf(bin), top}, {xOf(bin + 1), top + px(1)}}, runColors()[side]);
        }
        if (const float x = ImGui::GetIO().MousePos.x; !hovered || x < xOf(bin) || x >= xOf(bin + 1)) continue;
        tooltip([&] {
            text(durationText(bins[0][bin].values.start) + " – " + durationText(bins[0][bin].values.end), color::kText,
                 Face::Bold);
            for (std::size_t side = 0; side < bins.size(); ++side)
                figure(side == 0 ? tr("Base") : tr("New"), formatCount(bins[side][bin].count),
                       formatPercent(shareOf(side, bin), 1));
        });
    }
    for (std::size_t side = 0; side < bins.size(); ++side) {
        if (times.sides[side].empty()) continue;
        const float x =
            std::round(area.min.x + area.width() * static_cast<float>(std::clamp(
                                                       axis.position(times.sides[side].median()), 0.0, 1.0)));
        fill(draw, {{x, area.min.y}, {x + px(1), area.max.y}}, runColors()[side]);
    }
    const std::string last = durationText(axis.axis().end);
    drawText(draw, {labels.min.x, labels.min.y + px(2)}, durationText(axis.axis().start), color::kMuted, Face::Small);
    drawText(draw, {labels.max.x - textWidth(last, Face::Small), labels.min.y + px(2)}, last, color::kMuted,
             Face::Small);
}

void drawTimesInOrder(const RunTimes& times, float height) {
    const Rect area = takePlotArea("frame times", height);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    fill(draw, area, color::kCanvas);
    const std::size_t most = std::max(times.inOrder[0].size(), times.inOrder[1].size());
    const std::size_t stride = 1 + most / static_cast<std::size_t>(area.width());
    for (std::size_t side = 0; side < times.inOrder.size(); ++side) {
        const std::span<const Nanos> values = times.inOrder[side];
        std::vector<ImVec2> line;
        for (std::size_t first = 0; first < values.size(); first += stride) {
            const auto share =
                static_cast<float>(std::ranges::max(values.subspan(first, std::min(stride, values.size() - first)))) /
                static_cast<float>(std::max<Nanos>(times.ends.max(), 1));
            line.emplace_back(area.min.x + area.width() * static_cast<float>(first) / static_cast<float>(most),
                              area.max.y - 1 - (area.height() - px(4)) * share);
        }
        for (std::size_t index = 1; index < line.size(); ++index)
            draw.AddLine(line[index - 1], line[index], withAlpha(runColors()[side], 210), px(1));
    }
    drawText(draw, {area.min.x + px(4), area.min.y + px(2)},
             tr("Frame by frame, up to {}", durationText(times.ends.max())), color::kMuted, Face::Small);
}

}  // namespace zs::ui
