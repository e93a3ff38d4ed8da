#include "ui/panels/sql/query_chart.h"

#include <cmath>

#include "core/base/units.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"
#include "ui/widgets/times.h"
#include "ui/widgets/words.h"

namespace zs::ui {
namespace {

std::string chartFigure(double value, bool isTime) {
    return isTime && std::abs(value) < kTimeLimit ? durationText(std::llround(value)) : formatNumber(value);
}

/// Ranges of equal width; for whole numbers, of a whole width, so that none is empty by its place alone.
void countInBins(Chart& chart, const std::vector<double>& values) {
    constexpr double kMostBins = 40;
    const auto [least, most] = std::ranges::minmax(values);
    const bool areWhole = std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
    const double exact = most / kMostBins - least / kMostBins;
    const double width = areWhole || exact == 0 ? std::floor(exact) + 1 : exact;
    const auto binOf = [&](double value) {
        return static_cast<std::size_t>(std::clamp(value / width - least / width, 0.0, kMostBins - 1));
    };
    const auto edge = [&](std::size_t bin) {
        return chartFigure(least + width * static_cast<double>(bin), chart.isTime);
    };
    for (std::size_t bin = 0; bin <= binOf(most); ++bin) chart.bars.push_back({edge(bin) + " – " + edge(bin + 1)});
    for (const double value : values) ++chart.bars[binOf(value)].value;
    chart.ends = {edge(0), edge(chart.bars.size())};
    chart.isTime = false;
}

void drawBars(const Chart& chart) {
    beginRegion("bars", ImGui::GetContentRegionAvail(), Region::Scrolls);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(chart.bars.size()));
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
            const Chart::Bar& bar = chart.bars[static_cast<std::size_t>(row)];
            Rect rect = Rect::at(ImGui::GetCursorScreenPos(), {width, textHeight()});
            ImGui::Dummy(rect.size());
            hint(bar.label);
            const Rect label = rect.cutLeft(std::min(px(240), width / 3));
            rect.cutRight(px(90));
            const auto xOf = [&](double value) {
                const double span = chart.highest / 2 - chart.lowest / 2;
                return rect.min.x +
                       rect.width() * static_cast<float>(span > 0 ? (value / 2 - chart.lowest / 2) / span : 0);
            };
            const float left = xOf(std::min(bar.value, 0.0));
            const float right = std::max(xOf(std::max(bar.value, 0.0)), left + 1);
            drawText(draw, label.min, bar.label, color::kText, Face::Regular, label.width() - px(8));
            fill(draw, {{left, rect.min.y + px(1)}, {right, rect.max.y - px(1)}}, color::kAccent, px(2));
            drawText(draw, {right + px(6), rect.min.y}, chartFigure(bar.value, chart.isTime), color::kMuted);
        }
    }
    ImGui::EndChild();
}

void drawBins(const Chart& chart) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    Rect plot = Rect::at(ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail());
    ImGui::Dummy(plot.size());
    const bool isHovered = ImGui::IsItemHovered();
    const std::string tallest = formatNumber(chart.highest);
    drawText(draw, plot.cutLeft(textWidth(tallest) + px(8)).min, tallest, color::kMuted);
    const Rect axis = plot.cutBottom(textHeight() + px(2));
    drawText(draw, {axis.min.x, axis.min.y + px(2)}, chart.ends[0], color::kMuted);
    drawText(draw, {axis.max.x - textWidth(chart.ends[1]), axis.min.y + px(2)}, chart.ends[1], color::kMuted);
    fill(draw, plot, color::kCanvas);
    const float step = plot.width() / static_cast<float>(chart.bars.size());
    for (const Chart::Bar& bar : chart.bars) {
        const Rect place = plot.cutLeft(step);
        const bool isUnder = isHovered && place.contains(ImGui::GetMousePos());
        const float height =
            bar.value > 0 ? std::max(px(2), place.height() * static_cast<float>(bar.value / chart.highest)) : 0;
        fill(draw, {{place.min.x, place.max.y - height}, {place.max.x - 1, place.max.y}},
             isUnder ? color::kText : color::kAccent);
        if (isUnder) tooltip([&] { figure(bar.label, tr.counted(static_cast<std::uint64_t>(bar.value), "row")); });
    }
}

}  // namespace

std::vector<std::size_t> numericColumns(const QueryResult& result) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < result.columns.size(); ++column) {
        std::size_t row = 0;
        while (row < result.rows() && !sql::numberIn(result.cell(row, column))) ++row;
        if (row < result.rows()) columns.push_back(column);
    }
    return columns;
}

Chart chartOf(const QueryResult& result, Chart::Kind kind, std::size_t column) {
    const std::string& name = result.columns[column];
    Chart chart{.kind = kind,
                .column = column,
                .isTime = (name.ends_with("dur") || name.ends_with("dur)")) && !name.starts_with("count")};
    std::vector<double> values;
    for (std::size_t row = 0; row < result.rows(); ++row) {
        const double value = sql::numberIn(result.cell(row, column)).value_or(NAN);
        // A duration of -1 is one that never ended.
        if (!std::isfinite(value) || (chart.isTime && value == -1)) continue;
        values.push_back(value);
        if (kind != Chart::Kind::Bars) continue;
        const std::string label = result.labelOf(row);
        chart.bars.push_back({label.empty() && column > 0 ? sql::toText(result.cell(row, 0)) : label, value});
    }
    chart.leftOut = result.rows() - values.size();
    if (kind == Chart::Kind::Histogram && !values.empty()) countInBins(chart, values);
    for (const Chart::Bar& bar : chart.bars) {
        chart.lowest = std::min(chart.lowest, bar.value);
        chart.highest = std::max(chart.highest, bar.value);
    }
    return chart;
}

void drawChart(const Chart& chart) {
    if (chart.leftOut > 0) text(tr("Without {} that lack a number", tr.counted(chart.leftOut, "row")), color::kWarning);
    if (chart.bars.empty()) return;
    chart.kind == Chart::Kind::Bars ? drawBars(chart) : drawBins(chart);
}

}  // namespace zs::ui
