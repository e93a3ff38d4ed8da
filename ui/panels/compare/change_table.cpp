#include "ui/panels/compare/change_table.h"

#include <fmt/core.h>

#include "core/base/units.h"
#include "core/report/comparison.h"
#include "ui/widgets/controls.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

using Figure = Nanos RunFigures::*;

struct NamedFigure {
    const char* title;
    Figure figure;
    float width;  ///< Of a column with both sides.
};
constexpr std::array<NamedFigure, 6> kFigures{{{translatable("Hitches"), &RunFigures::hitches, 84},
                                               {translatable("Count"), &RunFigures::count, 116},
                                               {translatable("Total"), &RunFigures::total, 142},
                                               {translatable("Median"), &RunFigures::median, 142},
                                               {"P99", &RunFigures::p99, 142},
                                               {translatable("Self"), &RunFigures::self, 142}}};

bool isCount(Figure figure) { return figure == &RunFigures::count || figure == &RunFigures::hitches; }

std::string figureText(const RunFigures& run, Figure figure, SampleUnit unit) {
    if (run.*figure == kUnknownTime || run.count == 0) return "–";
    return weightText(run.*figure, isCount(figure) ? SampleUnit::Count : unit);
}

std::string bothSides(const NameChange& name, Figure figure, SampleUnit unit) {
    return figureText(name.base, figure, unit) + " → " + figureText(name.changed, figure, unit);
}

std::string differenceText(std::int64_t difference, SampleUnit unit) {
    if (unit == SampleUnit::Nanoseconds) return changeText(difference);
    return (difference > 0 ? "+" : difference < 0 ? "-" : "") + weightText(std::abs(difference), unit);
}

std::vector<ListColumn> columnsFor(const Comparison& comparison) {
    const Figure judged = figureOf(comparison.options.metric);
    const SampleUnit unit = comparison.unit;
    const auto ofName = [&](auto draw) {
        return [&comparison, draw](std::size_t row) { draw(comparison.names[row]); };
    };
    const auto name = ofName([](const NameChange& row) {
        text(row.name);
        ImGui::SameLine();
        text(row.isFrames ? tr("frame times") : "", color::kFaint);
    });
    const auto verdict =
        ofName([](const NameChange& row) { text(tr(kVerdictKeys[raw(row.verdict)]), verdictColor(row.verdict)); });
    const auto base = ofName([=](const NameChange& row) { textRight(figureText(row.base, judged, unit)); });
    const auto changed = ofName([=](const NameChange& row) { textRight(figureText(row.changed, judged, unit)); });
    const auto by = ofName([=](const NameChange& row) {
        const std::optional<Nanos> difference = row.difference(judged);
        textRight(difference ? differenceText(*difference, unit) : "", verdictColor(row.verdict));
    });
    const auto percent =
        ofName([=](const NameChange& row) { textRight(formatChange(row.percent(judged)), verdictColor(row.verdict)); });
    std::vector<ListColumn> columns{{"name", 0, name},       {"verdict", 62, verdict}, {"base_ns", 86, base},
                                    {"new_ns", 86, changed}, {"by", 72, by},           {"change", 60, percent}};

    // The other figures get columns while the names keep their room. Hitches always do.
    float room = ImGui::GetContentRegionAvail().x - px(640);
    for (const NamedFigure& other : kFigures) {
        if (other.figure == judged) continue;
        room -= px(other.width + 12);
        const auto both = ofName([figure = other.figure, unit](const NameChange& row) {
            if (row.base.*figure == row.changed.*figure) textRight(figureText(row.base, figure, unit), color::kMuted);
            else textRight(bothSides(row, figure, unit));
        });
        if (room >= 0 || other.figure == &RunFigures::hitches)
            columns.push_back({other.title, other.width, both, tr(other.title)});
    }
    return columns;
}

void describeChange(const NameChange& name, const Comparison& comparison) {
    paragraph(name.name, color::kText, Face::Bold);
    for (const NamedFigure& each : kFigures)
        figure(tr(each.title), bothSides(name, each.figure, comparison.unit),
               each.figure == &RunFigures::hitches ? tr("over twice the median")
                                                   : formatChange(name.percent(each.figure)));
    if (comparison.runs[0] + comparison.runs[1] > 2)
        figure(tr("Runs"), fmt::format("{} → {}", name.runs[0], name.runs[1]), tr("the figures are typical of them"));
}

}  // namespace

ImU32 verdictColor(Verdict verdict) {
    const std::array colors{color::kError, color::kGood, color::kWarning, color::kAccent, color::kMuted, color::kFaint};
    return colors[raw(verdict)];
}

report::ResultTable Changes::table(const Trace& /*open*/) const {
    report::ResultTable all = report::changeTable(*this);
    for (const auto& [title, figure, width] : kFigures) {
        all.columns.push_back(
            {title, tr("{} change", tr(title)),
             isCount(figure) ? report::ColumnType::Plain : report::changeTypeOf(unit),
             [this, own = figure](std::size_t row) { return report::toCell(names[row].difference(own)); }});
    }
    return all;
}

const NameChange* ChangeTable::draw(Context& context, const std::shared_ptr<const Changes>& changes,
                                    const std::string& words) {
    const auto* sorted = sorted_.get(context, changes, words);
    if (sorted == nullptr || sorted->rows.empty()) {
        placeholder(sorted_.errorOr(sorted == nullptr ? "" : tr("There are no names to compare.")));
        return nullptr;
    }
    const std::vector<NameChange>& names = sorted->data->names;
    const auto found = !selected_ ? sorted->rows.end() : std::ranges::find_if(sorted->rows, [&](std::size_t row) {
        return names[row].isFrames == selected_->second && names[row].name == selected_->first;
    });
    const std::size_t chosen = found == sorted->rows.end() ? sorted->rows.front() : *found;
    const auto isChosen = [&](std::size_t row) { return row == chosen; };
    const auto describe = [&](std::size_t row) { tooltip([&] { describeChange(names[row], *sorted->data); }); };
    const auto clicked = table_.draw("changes", 0,
                                     {sorted->data->table(context.trace), columnsFor(*sorted->data), isChosen, describe,
                                      sorted->rows, &sorted_.order});
    if (clicked) selected_ = {names[*clicked].name, names[*clicked].isFrames};
    return &names[chosen];
}

}  // namespace zs::ui
