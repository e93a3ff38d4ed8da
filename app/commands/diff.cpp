#include <fmt/core.h>

#include <cmath>

#include "app/progress_bar.h"
#include "app/table.h"
#include "app/warnings.h"
#include "core/analysis/compare/compare.h"
#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/formats/run_set.h"

namespace zs::app {
namespace {

/// Text that Markdown shows as it is: no emphasis, link, mention or end of a cell.
std::string markdownText(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        if (c == '@') escaped += "@&#8203;";
        else
            escaped.append(std::string_view("\\`*_[]<>|~#&$!:").find(c) != std::string_view::npos ? "\\" : "")
                .push_back(c);
    }
    return escaped;
}

std::string titleOf(const NameChange& name) {
    return name.isFrames && name.name != "Frames" ? name.name + " (frames)" : name.name;
}

Cell realOrNull(std::optional<double> value) { return value && std::isfinite(*value) ? Cell(*value) : Cell(); }

Cell countOrNull(std::int64_t count) { return count < 0 ? Cell() : Cell(count); }

std::string hitchesOf(const NameChange& name) {
    const auto side = [](std::int64_t hitches) { return hitches < 0 ? "-" : std::to_string(hitches); };
    return std::max(name.base.hitches, name.changed.hitches) <= 0
               ? ""
               : side(name.base.hitches) + " → " + side(name.changed.hitches);
}

std::string differenceOf(const NameChange& name, CompareMetric metric) {
    const std::optional<Nanos> difference = name.difference(figureOf(metric));
    return difference ? formatSignedDuration(*difference) : "";
}

RunSet loadSide(Console& console, const std::string& path) {
    RunSet set;
    runWithProgress(console, [&](Progress* progress) { set = loadRunSet(path, {.progress = progress}); });
    for (const std::string& line : set.leftOut) console.err << "warning: left out " << printable(line) << '\n';
    warnOf(console, set.problems);
    if (set.runs[0].names.empty()) console.err << "note: " << printable(path) << " has no zones or frames\n";
    return set;
}

class DiffCommand final : public Command {
public:
    void declare(Flags& flags) override {
        flags.required("BASE", base_, "A trace, or a folder with a trace for each run; - is standard input");
        flags.required("NEW", changed_, "The same, after the change");
        flags.option("--fail-above", "PERCENT", failAbove_,
                     "Exit with 3 if a name is significantly slower by more than this, or new names add as much");
        flags.option("--metric", "NAME", metric_, "What to judge by: median (the default), p99 or total");
        flags.repeated("--least-change", "TIME|PERCENT", least_,
                       "A smaller change does not matter: 50us, 5%, or one of each");
        flags.flag("--relative", relative_,
                   "First take out the change that most names share, such as a slower machine's");
        flags.flag("--markdown", markdown_, "Print the changes as a table for a pull request");
        format_.declare(flags);
        for (const char* other : {"--csv", "--json"}) flags.exclusive("--markdown", other);
    }

    void run(Console& console) override {
        const CompareOptions options = chosenOptions();
        std::string percent = failAbove_.value_or("0");
        if (percent.ends_with('%')) percent.pop_back();
        const double limit = parseReal(percent).value_or(-1);
        if (!(limit >= 0 && std::isfinite(limit))) throw UsageError("--fail-above takes a percentage from 0 up");
        if (base_ == "-" && changed_ == "-") throw UsageError("only one of the traces can come from standard input");

        const RunSet base = loadSide(console, base_);
        const RunSet changed = loadSide(console, changed_);
        const Comparison result = compareRuns(base.runs, changed.runs, options);
        const std::string summary = summaryOf(result, limit);
        if (markdown_) {
            printMarkdown(console.out, result, summary);
        } else {
            format_.print(console, format_.isText() ? briefTable(result) : fullTable(result));
            console.err << printable(summary) << '\n';
            for (const std::string& remark : remarksOn(result)) console.err << "note: " << printable(remark) << '\n';
        }
        if (!failAbove_) return;
        if (result.regressed(limit)) status = Regressed;
        // A gate that tested nothing must not pass.
        else if (result.tested == 0) throw Error(whyUntested(result));
    }

private:
    [[nodiscard]] CompareOptions chosenOptions() const {
        const auto* metric = std::ranges::find(kCompareMetricKeys, metric_.value_or("median"));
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

    static Table briefTable(const Comparison& result) {
        return {{"verdict", "change", "by", "base_ns", "new_ns", "base_count", "new_count", "base_total_ns",
                 "new_total_ns", "hitches", "p", "effect", "name"},
                [&](const RowSink& row) {
                    const auto figure = figureOf(result.options.metric);
                    for (const NameChange& name : result.names) {
                        row({kVerdictKeys[raw(name.verdict)], textOrNull(formatChange(name.percent(figure))),
                             textOrNull(differenceOf(name, result.options.metric)), knownDuration(name.base.*figure),
                             knownDuration(name.changed.*figure), name.base.count, name.changed.count,
                             knownDuration(name.base.total), knownDuration(name.changed.total),
                             textOrNull(hitchesOf(name)), name.pValue ? Cell(formatChance(*name.pValue)) : Cell(),
                             name.effectSize ? Cell(fmt::format("{:+.2f}", *name.effectSize)) : Cell(), titleOf(name)});
                    }
                }};
    }

    static Table fullTable(const Comparison& result) {
        return {{"name",         "kind",          "verdict",        "base_count",    "new_count",
                 "count_change", "base_total_ns", "new_total_ns",   "total_change",  "base_self_ns",
                 "new_self_ns",  "self_change",   "base_median_ns", "new_median_ns", "median_change",
                 "base_p99_ns",  "new_p99_ns",    "p99_change",     "p_value",       "effect_size",
                 "base_hitches", "new_hitches",   "base_runs",      "new_runs",      "noise"},
                [&](const RowSink& row) {
                    for (const NameChange& name : result.names) {
                        std::vector<Cell> cells{name.name, name.isFrames ? "frames" : "zone",
                                                kVerdictKeys[raw(name.verdict)]};
                        for (const auto figure : {&RunFigures::count, &RunFigures::total, &RunFigures::self,
                                                  &RunFigures::median, &RunFigures::p99})
                            cells.insert(cells.end(),
                                         {knownDuration(name.base.*figure), knownDuration(name.changed.*figure),
                                          realOrNull(name.percent(figure))});
                        cells.insert(cells.end(), {realOrNull(name.pValue), realOrNull(name.effectSize),
                                                   countOrNull(name.base.hitches), countOrNull(name.changed.hitches),
                                                   static_cast<std::int64_t>(name.runs[0]),
                                                   static_cast<std::int64_t>(name.runs[1]), realOrNull(name.noise)});
                        row(cells);
                    }
                }};
    }

    static void printMarkdown(std::ostream& out, const Comparison& result, std::string_view summary) {
        constexpr std::size_t kMostRows = 100;
        const auto figure = figureOf(result.options.metric);
        const auto time = [](Nanos value) { return value < 0 ? "" : formatDuration(value); };
        out << "**" << summary << ".**";
        for (const std::string& remark : remarksOn(result)) out << ' ' << markdownText(remark);
        out << fmt::format("\n\n| Name | Verdict | Base {0} | New {0} | Change | Count | p | Effect | Hitches |\n",
                           kCompareMetricKeys[raw(result.options.metric)])
            << "| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |\n";
        for (const NameChange& name : std::span(result.names).first(std::min(kMostRows, result.names.size()))) {
            out << fmt::format("| {} | {} | {} | {} | {} | {} → {} | {} | {} | {} |\n", markdownText(titleOf(name)),
                               name.verdict == Verdict::Slower ? "**slower**" : kVerdictKeys[raw(name.verdict)],
                               time(name.base.*figure), time(name.changed.*figure), formatChange(name.percent(figure)),
                               name.base.count, name.changed.count,
                               name.pValue ? markdownText(formatChance(*name.pValue)) : "",
                               name.effectSize ? fmt::format("{:+.2f}", *name.effectSize) : "", hitchesOf(name));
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
    bool markdown_ = false;
};

}  // namespace

std::unique_ptr<Command> makeDiffCommand() { return std::make_unique<DiffCommand>(); }

}  // namespace zs::app
