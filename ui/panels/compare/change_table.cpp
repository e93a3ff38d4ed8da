#include "ui/panels/compare/change_table.h"

#include <fmt/core.h>

#include <cmath>

#include "core/analysis/text_match.h"
#include "core/base/error.h"
#include "core/base/units.h"
#include "ui/widgets/controls.h"

namespace zs::ui {
namespace {

constexpr std::array kFigures{&RunFigures::count, &RunFigures::total, &RunFigures::self, &RunFigures::median,
                              &RunFigures::p99};
constexpr std::size_t kFirstFigure = 2;

std::string figureText(const RunFigures& run, Nanos RunFigures::* figure) {
    if (run.*figure == kUnknownTime || run.count == 0) return "–";
    return figure == &RunFigures::count ? formatCount(static_cast<std::uint64_t>(run.count))
                                        : formatDuration(run.*figure);
}

/// With room, a cell has both sides before the change.
void drawChangeRow(const NameChange& name, CompareMetric metric, bool isWide) {
    ListTable::textCell(name.name);
    if (name.isFrames) {
        ImGui::SameLine();
        text("frame times", color::kFaint);
    }
    ListTable::textCell(kVerdictKeys[raw(name.verdict)], verdictColor(name.verdict));
    for (const auto figure : kFigures) {
        const bool isJudged = figure == figureOf(metric) && name.verdict <= Verdict::Faster;
        const std::string change = formatChange(name.percent(figure));
        ListTable::nextCell();
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float room = ImGui::GetContentRegionAvail().x - px(52);
        textRight(!change.empty() ? change
                  : isWide        ? ""
                                  : figureText(name.changed.count > 0 ? name.changed : name.base, figure),
                  isJudged ? verdictColor(name.verdict)
                  : isWide ? color::kMuted
                           : color::kText);
        if (!isWide) continue;
        const std::string sides = figureText(name.base, figure) + " → " + figureText(name.changed, figure);
        drawText(*ImGui::GetWindowDrawList(), {corner.x + std::max(0.0F, room - textWidth(sides)), corner.y}, sides,
                 color::kText, Face::Regular, room);
    }
}

void describeChange(const NameChange& name) {
    constexpr std::array kTitles{"Count", "Total", "Self", "Median", "P99"};
    paragraph(name.name, color::kText, Face::Bold);
    for (std::size_t index = 0; index < kFigures.size(); ++index)
        figure(kTitles[index],
               figureText(name.base, kFigures[index]) + " → " + figureText(name.changed, kFigures[index]),
               formatChange(name.percent(kFigures[index])));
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
    std::ranges::stable_sort(listing.rows, [&](const NameChange* a, const NameChange* b) {
        if (view.order.descending) std::swap(a, b);
        if (column < kFirstFigure) return column == 0 ? a->name < b->name : a->verdict < b->verdict;
        return a->percent(kFigures[column - kFirstFigure]).value_or(0) <
               b->percent(kFigures[column - kFirstFigure]).value_or(0);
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

    const bool isWide = ImGui::GetContentRegionAvail().x > px(1250);
    const float width = isWide ? 186 : 60;
    const std::array<ListColumn, 7> columns{{{"Name"},
                                             {"Verdict", 62},
                                             {"Count", isWide ? 160 : width, true},
                                             {"Total", width, true},
                                             {"Self", width, true},
                                             {"Median", width, true},
                                             {"P99", width, true}}};
    const auto clicked = table_.draw(
        isWide ? "wide changes" : "changes", 0,
        {.columns = columns,
         .rows = rows.size(),
         .drawRow = [&](std::size_t row) { drawChangeRow(*rows[row], listing->view.comparison->metric, isWide); },
         .isSelected = [&](std::size_t row) { return rows[row] == chosen; },
         .describe =
             [&](std::size_t row) {
                 if (!isWide) tooltip([&] { describeChange(*rows[row]); });
             },
         .sort = &order_});
    if (clicked) selected_ = {rows[*clicked]->name, rows[*clicked]->isFrames};
    return chosen;
}

}  // namespace zs::ui
