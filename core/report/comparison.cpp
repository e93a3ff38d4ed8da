#include "core/report/comparison.h"

#include <fmt/core.h>

#include <cmath>

#include "core/report/tables.h"

namespace zs::report {

ColumnType changeTypeOf(SampleUnit unit) {
    return unit == SampleUnit::Nanoseconds ? ColumnType::DurationChange : ColumnType::Plain;
}

ResultTable changeTable(const Comparison& comparison) {
    using enum ColumnType;
    RowSource<NameChange> rows(comparison.names);
    using Titles = std::array<const char*, 2>;
    const auto addSides = [&](const std::string& key, Titles titles, ColumnType type, Nanos RunFigures::* figure) {
        rows.add("base_" + key, titles[0], type, [=](const NameChange& row) { return row.base.*figure; });
        rows.add("new_" + key, titles[1], type, [=](const NameChange& row) { return row.changed.*figure; });
    };
    constexpr std::array<Titles, 3> kJudged{{{translatable("Base median"), translatable("New median")},
                                             {translatable("Base P99"), translatable("New P99")},
                                             {translatable("Base total"), translatable("New total")}}};
    const auto judged = figureOf(comparison.options.metric);
    rows.add("verdict", "Verdict", Text,
             [](const NameChange& row) { return std::string_view(kVerdictKeys[raw(row.verdict)]); });
    rows.add("change", "Change", Change, [=](const NameChange& row) { return row.percent(judged); });
    rows.add("by", "By", changeTypeOf(comparison.unit), [=](const NameChange& row) { return row.difference(judged); });
    addSides("ns", kJudged[raw(comparison.options.metric)], typeOf(comparison.unit), judged);
    addSides("count", {translatable("Base count"), translatable("New count")}, Count, &RunFigures::count);
    addSides("total_ns", kJudged[2], typeOf(comparison.unit), &RunFigures::total);
    rows.add("hitches", "Hitches", Text, [](const NameChange& row) {
        const auto side = [](const RunFigures& run) { return run.hitches < 0 ? "-" : std::to_string(run.hitches); };
        return std::max(row.base.hitches, row.changed.hitches) <= 0 ? Cell()
                                                                    : side(row.base) + " → " + side(row.changed);
    });
    rows.add("p", "p", Text, [](const NameChange& row) { return row.pValue ? formatChance(*row.pValue) : Cell(); });
    rows.add("effect", "Effect", Text,
             [](const NameChange& row) { return row.effectSize ? fmt::format("{:+.2f}", *row.effectSize) : Cell(); });
    rows.add("name", "Name", Text, [](const NameChange& row) {
        return row.isFrames && row.name != "Frames" ? row.name + " (frames)" : row.name;
    });
    return rows.table();
}

std::vector<std::string> remarksOn(const Comparison& comparison, TimeUnit unit, const Language& tr) {
    std::vector<std::string> remarks;
    if (comparison.addedTime > 0)
        remarks.push_back(tr("New names add {} to a run ({}).",
                             cellText(comparison.addedTime, typeOf(comparison.unit), unit),
                             formatChange(comparison.addedPercent)));
    for (const NameChange& name : comparison.names) {
        if (name.hungFor > 0)
            remarks.push_back(tr("{} ends in the base, and in the new run is still open after {}.", name.name,
                                 formatDuration(name.hungFor, unit)));
    }
    if (comparison.tested == 0) return remarks;
    const double drift = 100 * (comparison.drift.value_or(1) - 1);
    const bool takenOut = comparison.options.relative && comparison.drift;
    if (takenOut) remarks.push_back(tr("A shared change of {} was taken out of the new times.", formatChange(drift)));
    else if (comparison.options.relative)
        remarks.emplace_back(tr("A relative comparison takes five names in common, so nothing was taken out."));
    else if (comparison.driftIsReal || std::abs(drift) >= 5)
        remarks.push_back(tr("Most names moved together, by {}, which {}.", formatChange(drift),
                             comparison.driftIsReal ? tr("is more than the machine's drift explains")
                                                    : tr("may be the machine's drift")));
    const auto [fewest, most] = std::minmax(comparison.runs[0], comparison.runs[1]);
    if (fewest >= 5 && comparison.driftNoise < 25) return remarks;
    remarks.push_back(tr(
        "With {}, a typical name's slowdown of under {:.0f}%{} cannot be told from noise. {}",
        most == 1        ? tr("one run a side")
        : fewest == most ? tr("{} runs a side", most)
                         : tr("{} against {}", tr.counted(comparison.runs[1], "run"), comparison.runs[0]),
        comparison.typicalNoise, takenOut ? "" : tr(", or one of everything by under {:.0f}%,", comparison.driftNoise),
        fewest >= 5 ? tr("A quieter machine tells more.") : tr("A folder of runs on each side tells more.")));
    return remarks;
}

}  // namespace zs::report
