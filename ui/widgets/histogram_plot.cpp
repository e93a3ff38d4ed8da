#include "ui/widgets/histogram_plot.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/units.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/ticks.h"

namespace zs::ui {
namespace {

constexpr ImU32 kBarColor = rgb(0x5B8FD9);

struct Plot {
    ImDrawList& draw;
    const Histogram& histogram;
    Rect area;

    [[nodiscard]] float xOfBin(std::size_t index) const {
        return std::round(area.min.x +
                          area.width() * static_cast<float>(index) / static_cast<float>(histogram.bins().size()));
    }
    [[nodiscard]] std::size_t binAt(float x) const {
        const auto count = static_cast<float>(histogram.bins().size());
        return static_cast<std::size_t>(std::clamp((x - area.min.x) / area.width() * count, 0.0F, count - 1));
    }
    [[nodiscard]] float xOf(Nanos value) const {
        return std::round(area.min.x + (area.width() - 1) * static_cast<float>(histogram.position(value)));
    }
    [[nodiscard]] float yOf(double height) const {
        return std::round(area.max.y - (area.height() - px(6)) * static_cast<float>(height));
    }

    void bar(std::size_t index, const Bin& bin, ImU32 tint) const {
        if (bin.count == 0) return;
        const float gap = xOfBin(index + 1) - xOfBin(index) > 2 ? 1 : 0;
        // Equal values are one bin, which would fill the plot.
        const float inset = histogram.bins().size() == 1 ? std::max(0.0F, area.width() / 2 - px(12)) : 0;
        fill(draw,
             {{xOfBin(index) + inset, std::min(yOf(histogram.height(bin)), area.max.y - px(2))},
              {xOfBin(index + 1) - gap - inset, area.max.y}},
             tint);
    }
    void marker(Nanos value, ImU32 tint) const {
        if (histogram.axis().contains(value))
            fill(draw, Rect::at({xOf(value), area.min.y}, {px(1), area.height()}), tint);
    }
};

void drawTimeAxis(const Plot& plot, bool logarithmic) {
    const TimeRange axis = plot.histogram.axis();
    std::vector<Nanos> ticks;
    Nanos step = roundStep(static_cast<double>(axis.length()) * px(70) / plot.area.width());
    if (logarithmic && axis.end / 5 > axis.start) {
        const bool fewDecades = axis.end / 300 < axis.start;
        step = 0;
        for (Nanos decade = 1; decade <= std::min(axis.end, kTimeLimit / 10); decade *= 10) {
            ticks.push_back(decade);
            if (fewDecades) ticks.insert(ticks.end(), {2 * decade, 5 * decade});
        }
    } else {
        for (Nanos tick = firstMultipleFrom(axis.start, step); tick <= axis.end; tick += step) ticks.push_back(tick);
    }
    float free = plot.area.min.x - px(20);
    for (const Nanos tick : ticks) {
        if (!axis.contains(tick)) continue;
        const std::string label = step == 0 ? durationText(tick) : exactText(tick, step);
        const float x = plot.xOf(tick);
        const float width = textWidth(label, Face::Small);
        const float left = std::min(x - width / 2, plot.area.max.x - width);
        fill(plot.draw, Rect::at({x, plot.area.min.y}, {1, plot.area.height() + px(3)}), color::kBorder);
        if (left < free) continue;
        drawText(plot.draw, {left, plot.area.max.y + px(4)}, label, color::kMuted, Face::Small);
        free = left + width + px(8);
    }
}

void drawHeightAxis(const Plot& plot, const HistogramOptions& options) {
    const double most = plot.histogram.measure(plot.histogram.tallest());
    const auto half = static_cast<double>(roundStep((options.logValues ? std::sqrt(most) : most / 2) * 0.7));
    float free = -FLT_MAX;
    for (const double value : {most, half, 0.0}) {
        const float y = plot.yOf(plot.histogram.heightOf(value));
        if (value > most || y < free) continue;
        const std::string label = value == 0         ? "0"
                                  : options.cumulate ? durationText(static_cast<Nanos>(std::min(value, 9e18)))
                                                     : formatNumber(value);
        fill(plot.draw, {{plot.area.min.x - px(3), y}, {plot.area.max.x, y + 1}}, color::kBorder);
        drawText(plot.draw, {plot.area.min.x - px(6) - textWidth(label, Face::Small), y - px(8)}, label, color::kMuted,
                 Face::Small);
        free = y + textHeight(Face::Small);
    }
}

void describeBin(const Bin& bin, const Bin* inOverlay, const Distribution& values) {
    const auto all = static_cast<double>(values.size());
    text(fmt::format("{} – {}", durationText(bin.values.start),
                     durationText(std::max(bin.values.start, bin.values.end))),
         color::kText, Face::Bold);
    figure(tr("Count"), formatCount(bin.count), formatPercent(static_cast<double>(bin.count), all));
    figure(tr("Sum"), durationText(bin.total), formatPercent(bin.total, values.total()));
    figure(tr("Longer"), formatCount(values.size() - values.countBelow(bin.values.end + 1)));
    if (inOverlay != nullptr) figure(tr("In group"), formatCount(inOverlay->count));
}

void figureCell(std::string_view label, const std::string& value, ImU32 tint = color::kMuted) {
    ImGui::TableNextColumn();
    text(label, tint);
    ImGui::SameLine();
    textRight(value);
}

}  // namespace

void drawFigures(const Distribution& values, Nanos total, const Histogram& histogram,
                 std::optional<TimeRange> selection) {
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {px(8), px(1)});
    if (ImGui::BeginTable("figures", ImGui::GetContentRegionAvail().x < px(380) ? 2 : 3,
                          ImGuiTableFlags_SizingStretchSame)) {
        const std::optional<Nanos> deviation = values.deviation();
        figureCell(tr("Count"), formatCount(values.size()));
        figureCell(tr("Total"), durationText(total));
        figureCell("σ", deviation ? durationText(*deviation) : "–");
        figureCell(tr("Mean"), durationText(values.mean()), color::kError);
        figureCell(tr("Median"), durationText(values.median()), color::kGood);
        figureCell(tr("Mode"), durationText(histogram.mode()));
        figureCell("P90", durationText(values.percentile(90)));
        figureCell("P99", durationText(values.percentile(99)));
        figureCell(tr("Max"), durationText(values.max()));
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    if (selection) {
        const std::size_t first = values.countBelow(selection->start);
        const std::size_t last = values.countBelow(selection->end + 1);
        text(tr("Selected {} – {}: {}, sum {}", durationText(selection->start), durationText(selection->end),
                tr.counted(last - first, "zone"), durationText(values.sum(first, last))),
             color::kHighlight);
    }
}

Histogram HistogramPlot::draw(const Distribution& values, const Distribution* overlay, const HistogramOptions& options,
                              std::optional<TimeRange>& selection) {
    const Rect whole =
        Rect::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, px(isShortWindow() ? 110 : 150)});
    const Rect area{{whole.min.x + px(56), whole.min.y + px(2)},
                    {std::max(whole.max.x, whole.min.x + px(80)), whole.max.y - px(20)}};
    Histogram histogram(values, options, static_cast<std::size_t>(area.width() / px(4)));
    const Plot plot{*ImGui::GetWindowDrawList(), histogram, area};
    const std::span<const Bin> bins = histogram.bins();

    interactiveArea("histogram", area);
    const bool hovered = ImGui::IsItemHovered();
    const std::size_t under = plot.binAt(ImGui::GetIO().MousePos.x);
    if (ImGui::IsItemActivated()) {
        dragStart_ = under;
        selection.reset();
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(2))) {
        const std::size_t other = std::min(dragStart_, bins.size() - 1);
        selection = TimeRange{bins[std::min(under, other)].values.start, bins[std::max(under, other)].values.end};
    }

    fill(plot.draw, area, color::kCanvas);
    drawTimeAxis(plot, options.logTime);
    drawHeightAxis(plot, options);
    const std::vector<Bin> overlayBins = overlay != nullptr ? histogram.binsFor(*overlay) : std::vector<Bin>();
    for (std::size_t index = 0; index < bins.size(); ++index) {
        const Bin& bin = bins[index];
        const bool selected = selection && selection->contains(bin.values);
        const Rect column{{plot.xOfBin(index), area.min.y}, {plot.xOfBin(index + 1), area.max.y}};
        if (selected || (hovered && index == under))
            fill(plot.draw, column, withAlpha(selected ? color::kHighlight : color::kContrast, 30));
        const ImU32 tint = selected ? color::kLit : kBarColor;
        plot.bar(index, bin, overlay != nullptr ? mix(tint, color::kCanvas, 150) : tint);
        if (overlay != nullptr) plot.bar(index, overlayBins[index], color::kSample);
    }
    plot.marker(values.mean(), color::kError);
    plot.marker(values.median(), color::kGood);
    if (hovered) tooltip([&] { describeBin(bins[under], overlay != nullptr ? &overlayBins[under] : nullptr, values); });

    ImGui::SetCursorScreenPos(whole.min);
    ImGui::Dummy(whole.size());
    return histogram;
}

}  // namespace zs::ui
