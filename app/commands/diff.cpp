#include <fmt/core.h>

#include <cmath>

#include "app/markdown.h"
#include "app/progress_bar.h"
#include "app/table.h"
#include "app/warnings.h"
#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/formats/run_set.h"
#include "core/report/comparison.h"
#include "core/report/tables.h"

namespace zs::app {
namespace {

Cell finiteOrNull(std::optional<double> value) { return value && std::isfinite(*value) ? Cell(*value) : Cell(); }

/// Every figure of both sides, for CSV and JSON.
ResultTable fullTable(const Comparison& result) {
    using enum ColumnType;
    report::RowSource<NameChange> rows(result.names);
    const auto add = [&](const std::string& key, ColumnType type, auto get) { rows.add(key, key, type, get); };
    const auto addSides = [&](const std::string& key, ColumnType type, Nanos RunFigures::* figure) {
        add("base_" + key, type, [=](const NameChange& row) { return row.base.*figure; });
        add("new_" + key, type, [=](const NameChange& row) { return row.changed.*figure; });
    };
    const auto addFigure = [&](const std::string& key, ColumnType type, Nanos RunFigures::* figure) {
        if (type == Duration)
            addSides(key + "_" + kSampleUnitNames[raw(result.unit)], report::typeOf(result.unit), figure);
        else addSides(key, type, figure);
        add(key + "_change", Change, [=](const NameChange& row) { return finiteOrNull(row.percent(figure)); });
    };
    add("name", Text, &NameChange::name);
    add("kind", Text, [](const NameChange& row) { return std::string_view(row.isFrames ? "frames" : "zone"); });
    add("verdict", Text, [](const NameChange& row) { return std::string_view(kVerdictKeys[raw(row.verdict)]); });
    addFigure("count", Count, &RunFigures::count);
    addFigure("total", Duration, &RunFigures::total);
    addFigure("self", Duration, &RunFigures::self);
    addFigure("median", Duration, &RunFigures::median);
    addFigure("p99", Duration, &RunFigures::p99);
    add("p_value", Plain, [](const NameChange& row) { return finiteOrNull(row.pValue); });
    add("effect_size", Plain, [](const NameChange& row) { return finiteOrNull(row.effectSize); });
    addSides("hitches", Count, &RunFigures::hitches);
    add("base_runs", Count, [](const NameChange& row) { return row.runs[0]; });
    add("new_runs", Count, [](const NameChange& row) { return row.runs[1]; });
    add("noise", Share, [](const NameChange& row) { return finiteOrNull(row.noise); });
    return rows.table();
}

RunSet loadSide(Console& console, const std::string& path, Naming naming) {
    RunSet set;
    runWithProgress(console, [&](Progress* progress) { set = loadRunSet(path, naming, {.progress = progress}); });
    for (const std::string& line : set.leftOut) console.err << "warning: left out " << printable(line) << '\n';
    warnOf(console, set.problems);
    if (set.runs[0].names.empty()) console.err << "note: " << printable(path) << " has no zones, frames or samples\n";
    return set;
}

class DiffCommand final : public Command {
public:
    void declare(Flags& flags) override {
        flags.required("BASE", base_, "A trace, or a folder with a trace for each run; - is standard input");
        flags.required("NEW", changed_, "The same, after the change");
        flags.option("--fail-above", "PERCENT", failAbove_,
                     "Exit with 3 if a name is significantly slower by more than this, or new names add as much");
        flags.option("--metric", "NAME", metric_,
                     "What to judge by: median (the default), p99 or total (the default for profiles)");
        flags.repeated("--least-change", "TIME|PERCENT", least_,
                       "A smaller change does not matter: 50us, 5%, or one of each");
        flags.flag("--relative", relative_,
                   "First take out the change that most names share, such as a slower machine's");
        flags.flag("--raw-names", rawNames_, "Keep names apart that differ only in a running number");
        flags.flag("--markdown", markdown_, "Print the changes as a table for a pull request");
        format_.declare(flags);
        for (const char* other : {"--csv", "--json"}) flags.exclusive("--markdown", other);
    }

    void run(Console& console) override {
        CompareOptions options = chosenOptions();
        std::string percent = failAbove_.value_or("0");
        if (percent.ends_with('%')) percent.pop_back();
        const double limit = parseReal(percent).value_or(-1);
        if (!(limit >= 0 && std::isfinite(limit))) throw UsageError("--fail-above takes a percentage from 0 up");
        if (base_ == "-" && changed_ == "-") throw UsageError("only one of the traces can come from standard input");

        const Naming naming = rawNames_ ? Naming::Raw : Naming::Grouped;
        const RunSet base = loadSide(console, base_, naming);
        const RunSet changed = loadSide(console, changed_, naming);
        if (!metric_ && (hasOnlyTotals(base.runs) || hasOnlyTotals(changed.runs)))
            options.metric = CompareMetric::Total;
        const Comparison result = compareRuns(base.runs, changed.runs, options);
        const std::string summary = summaryOf(result, limit);
        if (markdown_) {
            printMarkdown(console.out, result, summary);
        } else {
            format_.print(console, format_.isText() ? report::changeTable(result) : fullTable(result));
            console.err << printable(summary) << '\n';
            for (const std::string& remark : report::remarksOn(result, TimeUnit::Automatic))
                console.err << "note: " << printable(remark) << '\n';
        }
        if (!failAbove_) return;
        if (result.regressed(limit)) status = Regressed;
        // A gate that tested nothing must not pass.
        else if (result.tested == 0) throw Error(whyUntested(result));
    }

private:
    [[nodiscard]] CompareOptions chosenOptions() const {
        const auto metric = std::ranges::find(kCompareMetricKeys, metric_.value_or("median"));
        if (metric == kCompareMetricKeys.end()) throw UsageError("--metric takes median, p99 or total");
        CompareOptions options{static_cast<CompareMetric>(metric - kCompareMetricKeys.begin()), relative_};
        for (const std::string& least : least_) {
            if (!options.least.read(least))
                throw UsageError("--least-change takes a time such as 50us, or a percentage such as 5%");
        }
        return options;
    }

    static std::string whyUntested(const Comparison& result) {
        const bool lacksCalls = std::ranges::any_of(result.names, [](const NameChange& name) {
            return std::min(name.runs[0], name.runs[1]) > 0 && std::min(name.base.median, name.changed.median) < 0;
        });
        return lacksCalls ? fmt::format("{}; use --metric total", kOnlyTotals) : "the two sides have no name in common";
    }

    [[nodiscard]] std::string summaryOf(const Comparison& result, double limit) const {
        const auto slower = std::ranges::count_if(result.names, [&](const NameChange& name) {
            return name.verdict == Verdict::Slower && name.excess > limit;
        });
        std::string summary =
            result.tested == 0
                ? "No name could be tested"
                : fmt::format("{} of {} significantly slower by {}{}", slower,
                              formatCount(result.tested, "tested name"), kCompareMetricKeys[raw(result.options.metric)],
                              failAbove_ ? fmt::format(", by more than {}%", limit) : "");
        if (result.runs[0] + result.runs[1] > 2)
            summary += fmt::format(", in {} against {}", formatCount(result.runs[1], "run"), result.runs[0]);
        if (failAbove_ && result.addedPercent > limit) summary += fmt::format("; new names add more than {}%", limit);
        return summary;
    }

    static void printMarkdown(std::ostream& out, const Comparison& result, std::string_view summary) {
        constexpr std::size_t kMostRows = 100;
        ResultTable table = report::changeTable(result);
        out << "**" << summary << ".**";
        for (const std::string& remark : report::remarksOn(result, TimeUnit::Automatic))
            out << ' ' << markdownText(remark);
        out << fmt::format("\n\n| Name | Verdict | Base {0} | New {0} | Change | Count | p | Effect | Hitches |\n",
                           kCompareMetricKeys[raw(result.options.metric)])
            << "| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |\n";
        for (std::size_t row = 0; row < std::min(kMostRows, table.rows); ++row) {
            const NameChange& name = result.names[row];
            const auto text = [&](std::string_view key) {
                return report::cellText(table.column(key).cell(row), table.column(key).type);
            };
            out << fmt::format("| {} | {} | {} | {} | {} | {} → {} | {} | {} | {} |\n", markdownText(text("name")),
                               name.verdict == Verdict::Slower ? "**slower**" : text("verdict"), text("base_ns"),
                               text("new_ns"), text("change"), name.base.count, name.changed.count,
                               markdownText(text("p")), text("effect"), text("hitches"));
        }
        if (result.names.size() > kMostRows)
            out << "\nAnd " << formatCount(result.names.size() - kMostRows, "more name") << ".\n";
    }

    std::string base_;
    std::string changed_;
    TableFormat format_;
    std::optional<std::string> failAbove_;
    std::optional<std::string> metric_;
    std::vector<std::string> least_;
    bool relative_ = false;
    bool rawNames_ = false;
    bool markdown_ = false;
};

}  // namespace

std::unique_ptr<Command> makeDiffCommand() { return std::make_unique<DiffCommand>(); }

}  // namespace zs::app
