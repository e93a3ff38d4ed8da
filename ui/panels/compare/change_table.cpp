#include "ui/panels/compare/change_table.h"

#include <fmt/core.h>

#include <cmath>

#include "core/analysis/text_match.h"
#include "core/base/error.h"
#include "core/base/units.h"
#include "ui/widgets/controls.h"

namespace zs::ui {
namespace {

using Figure = Nanos RunFigures::*;

struct NamedFigure {
    const char* title;
    Figure figure;
    float width;  ///< Of a column with both sides.
};
constexpr std::array<NamedFigure, 6> kFigures{{{"Hitches", &RunFigures::hitches, 84},
                                               {"Count", &RunFigures::count, 116},
                                               {"Total", &RunFigures::total, 142},
                                               {"Median", &RunFigures::median, 142},
                                               {"P99", &RunFigures::p99, 142},
                                               {"Self", &RunFigures::self, 142}}};

/// The first columns give the figure that is judged. Each of the rest has both sides of another.
enum Column : std::uint8_t { NameColumn, VerdictColumn, BaseColumn, NewColumn, ByColumn, ChangeColumn, FirstOther };

std::vector<NamedFigure> otherFigures(CompareMetric metric) {
    std::vector<NamedFigure> others(kFigures.begin(), kFigures.end());
    std::erase_if(others, [&](const NamedFigure& each) { return each.figure == figureOf(metric); });
    return others;
}

bool isCount(Figure figure) { return figure == &RunFigures::count || figure == &RunFigures::hitches; }

std::string figureText(const RunFigures& run, Figure figure) {
    if (run.*figure == kUnknownTime || run.count == 0) return "–";
    return isCount(figure) ? formatCount(static_cast<std::uint64_t>(run.*figure)) : formatDuration(run.*figure);
}

std::string bothSides(const NameChange& name, Figure figure) {
    return figureText(name.base, figure) + " → " + figureText(name.changed, figure);
}

void drawChangeRow(const NameChange& name, Figure judged, std::span<const NamedFigure> others) {
    ListTable::textCell(name.name);
    if (name.isFrames) {
        ImGui::SameLine();
        text("frame times", color::kFaint);
    }
    ListTable::textCell(kVerdictKeys[raw(name.verdict)], verdictColor(name.verdict));
    ListTable::figureCell(figureText(name.base, judged));
    ListTable::figureCell(figureText(name.changed, judged));
    const std::optional<Nanos> difference = name.difference(judged);
    ListTable::figureCell(difference ? formatSignedDuration(*difference) : "", verdictColor(name.verdict));
    ListTable::figureCell(formatChange(name.percent(judged)), verdictColor(name.verdict));
    for (const NamedFigure& other : others) {
        if (name.base.*other.figure == name.changed.*other.figure)
            ListTable::figureCell(figureText(name.base, other.figure), color::kMuted);
        else ListTable::figureCell(bothSides(name, other.figure));
    }
}

void describeChange(const NameChange& name, const Comparison& comparison) {
    paragraph(name.name, color::kText, Face::Bold);
    for (const NamedFigure& each : kFigures)
        figure(each.title, bothSides(name, each.figure),
               each.figure == &RunFigures::hitches ? "over twice the median" : formatChange(name.percent(each.figure)));
    if (comparison.runs[0] + comparison.runs[1] > 2)
        figure("Runs", fmt::format("{} → {}", name.runs[0], name.runs[1]), "the figures are typical of them");
}

double sortKey(const NameChange& name, std::size_t column, Figure judged, std::span<const NamedFigure> others) {
    switch (column) {
        case VerdictColumn: return raw(name.verdict);
        case BaseColumn: return static_cast<double>(name.base.*judged);
        case NewColumn: return static_cast<double>(name.changed.*judged);
        case ByColumn: return static_cast<double>(name.difference(judged).value_or(0));
        case ChangeColumn: return name.percent(judged).value_or(0);
        default: return static_cast<double>(name.difference(others[column - FirstOther].figure).value_or(0));
    }
}

}  // namespace

ImU32 verdictColor(Verdict verdict) {
    const std::array colors{color::kError, color::kGood, color::kWarning, color::kAccent, color::kMuted, color::kFaint};
    return colors[raw(verdict)];
}

ChangeTable::Listing ChangeTable::list(const View& view, const std::stop_token& stop) {
    const WordFilter filter(view.filter);
    Listing listing{.view = view};
    for (const NameChange& name : view.comparison->names) {
        throwIfStopped(stop);
        if (filter(name.name)) listing.rows.push_back(&name);
    }
    const std::size_t column = view.order.column;
    const Figure judged = figureOf(view.comparison->options.metric);
    const std::vector<NamedFigure> others = otherFigures(view.comparison->options.metric);
    std::ranges::stable_sort(listing.rows, [&](const NameChange* a, const NameChange* b) {
        if (view.order.descending) std::swap(a, b);
        return column == NameColumn ? a->name < b->name
                                    : sortKey(*a, column, judged, others) < sortKey(*b, column, judged, others);
    });
    return listing;
}

const NameChange* ChangeTable::draw(Context& context, const std::shared_ptr<const Comparison>& comparison,
                                    const std::string& filter) {
    const auto& listing = listing_.get(context.workers, {comparison, filter, order_}, list);
    if (!listing || listing->rows.empty()) {
        placeholder(listing ? "There are no names to compare." : listing_.error());
        return nullptr;
    }
    const std::vector<const NameChange*>& rows = listing->rows;
    const auto found = !selected_ ? rows.end() : std::ranges::find_if(rows, [&](const NameChange* name) {
        return name->isFrames == selected_->second && name->name == selected_->first;
    });
    const NameChange* chosen = found == rows.end() ? rows.front() : *found;

    const Comparison& shown = *listing->view.comparison;
    constexpr std::array<std::array<const char*, 2>, 3> kSides{
        {{"Base median", "New median"}, {"Base P99", "New P99"}, {"Base total", "New total"}}};
    const auto [baseTitle, newTitle] = kSides[raw(shown.options.metric)];
    std::vector<ListColumn> columns{{"Name"},         {"Verdict", 62},     {baseTitle, 86, true}, {newTitle, 86, true},
                                    {"By", 72, true}, {"Change", 60, true}};
    // The other figures get columns while the names keep their room. Hitches always do.
    const std::vector<NamedFigure> others = otherFigures(shown.options.metric);
    float room = ImGui::GetContentRegionAvail().x - px(640);
    for (const NamedFigure& other : others) {
        room -= px(other.width + 12);
        if (room >= 0 || columns.size() == FirstOther) columns.push_back({other.title, other.width, true});
    }
    const auto fitting = std::span(others).first(columns.size() - FirstOther);
    const auto clicked = table_.draw(
        fmt::format("changes in {} columns", columns.size()).c_str(), 0,
        {.columns = columns,
         .rows = rows.size(),
         .drawRow = [&](std::size_t row) { drawChangeRow(*rows[row], figureOf(shown.options.metric), fitting); },
         .isSelected = [&](std::size_t row) { return rows[row] == chosen; },
         .describe = [&](std::size_t row) { tooltip([&] { describeChange(*rows[row], shown); }); },
         .sort = &order_});
    if (clicked) selected_ = {rows[*clicked]->name, rows[*clicked]->isFrames};
    return chosen;
}

}  // namespace zs::ui
