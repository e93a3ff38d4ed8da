#include <fmt/core.h>

#include <cmath>

#include "app/table.h"
#include "app/trace_input.h"
#include "core/analysis/compare/compare.h"
#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/units.h"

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

class DiffCommand final : public Command {
public:
    void declare(Flags& flags) override {
        base_.declare(flags, "BASE");
        changed_.declare(flags, "NEW");
        flags.option("--fail-above", "PERCENT", failAbove_,
                     "Exit with 3 if a name is significantly slower by more than this");
        flags.option("--metric", "NAME", metric_, "What to judge by: median (the default), p99 or total");
        flags.flag("--relative", relative_,
                   "First take out the change that most names share, such as a slower machine's");
        flags.flag("--markdown", markdown_, "Print the changes as a table for a pull request");
        format_.declare(flags);
        for (const char* other : {"--csv", "--json"}) flags.exclusive("--markdown", other);
    }

    void run(Console& console) override {
        const auto* metric = std::ranges::find(kCompareMetricKeys, metric_.value_or("median"));
        if (metric == kCompareMetricKeys.end()) throw UsageError("--metric takes median, p99 or total");
        std::string percent = failAbove_.value_or("0");
        if (percent.ends_with('%')) percent.pop_back();
        const double limit = parseReal(percent).value_or(-1);
        if (!(limit >= 0 && std::isfinite(limit))) throw UsageError("--fail-above takes a percentage from 0 up");
        if (base_.path() == "-" && changed_.path() == "-")
            throw UsageError("only one of the traces can come from standard input");

        const Trace base = base_.load(console);
        const Trace changed = changed_.load(console);
        const Comparison result =
            compareRuns(base, changed, static_cast<CompareMetric>(metric - kCompareMetricKeys.begin()),
                        relative_ ? Drift::Remove : Drift::Keep);
        const auto regressions =
            std::ranges::count_if(result.names, [&](const NameChange& name) { return result.regressed(name, limit); });
        const std::string summary = result.tested == 0
                                        ? "No name could be tested"
                                        : fmt::format("{} of {} significantly slower by {}{}", regressions,
                                                      formatCount(result.tested, "tested name"), *metric,
                                                      failAbove_ ? fmt::format(", by more than {}%", limit) : "");
        if (markdown_) printMarkdown(console.out, result, summary);
        else format_.print(console, format_.isText() ? briefTable(result) : fullTable(result));
        if (!markdown_) console.err << summary << '\n';
        noteDrift(console, result);
        if (!failAbove_) return;
        // A gate that tested nothing must not pass.
        if (result.tested == 0)
            throw Error(base.hasOnlyTotals() || changed.hasOnlyTotals()
                            ? fmt::format("noise cannot be told from change: {}", kOnlyTotals)
                            : "no name has enough zones in both traces: it takes 5, or 100 for p99");
        if (regressions > 0) status = Regressed;
    }

private:
    void noteDrift(Console& console, const Comparison& result) const {
        const double percent = 100 * (result.drift.value_or(1) - 1);
        if (relative_)
            console.err << (result.drift ? "note: a shared change of " + formatChange(percent) +
                                               " was taken out of the new times\n"
                                         : "note: --relative takes five names in common, so nothing was taken out\n");
        else if (std::abs(percent) >= 5)
            console.err << "note: the middle name moved by " << formatChange(percent)
                        << "; if that is the machine's doing, --relative takes it out\n";
    }

    static Table briefTable(const Comparison& result) {
        return {{"verdict", "change", "base_ns", "new_ns", "base_count", "new_count", "base_total_ns", "new_total_ns",
                 "p", "effect", "name"},
                [&](const RowSink& row) {
                    const auto figure = figureOf(result.metric);
                    for (const NameChange& name : result.names) {
                        row({kVerdictKeys[raw(name.verdict)], textOrNull(formatChange(name.percent(figure))),
                             knownDuration(name.base.*figure), knownDuration(name.changed.*figure), name.base.count,
                             name.changed.count, knownDuration(name.base.total), knownDuration(name.changed.total),
                             name.pValue ? Cell(formatChance(*name.pValue)) : Cell(),
                             name.effectSize ? Cell(fmt::format("{:+.2f}", *name.effectSize)) : Cell(), titleOf(name)});
                    }
                }};
    }

    static Table fullTable(const Comparison& result) {
        return {{"name",         "kind",          "verdict",        "base_count",    "new_count",
                 "count_change", "base_total_ns", "new_total_ns",   "total_change",  "base_self_ns",
                 "new_self_ns",  "self_change",   "base_median_ns", "new_median_ns", "median_change",
                 "base_p99_ns",  "new_p99_ns",    "p99_change",     "p_value",       "effect_size"},
                [&](const RowSink& row) {
                    for (const NameChange& name : result.names) {
                        std::vector<Cell> cells{name.name, name.isFrames ? "frames" : "zone",
                                                kVerdictKeys[raw(name.verdict)]};
                        for (const auto figure : {&RunFigures::count, &RunFigures::total, &RunFigures::self,
                                                  &RunFigures::median, &RunFigures::p99})
                            cells.insert(cells.end(),
                                         {knownDuration(name.base.*figure), knownDuration(name.changed.*figure),
                                          realOrNull(name.percent(figure))});
                        cells.insert(cells.end(), {realOrNull(name.pValue), realOrNull(name.effectSize)});
                        row(cells);
                    }
                }};
    }

    static void printMarkdown(std::ostream& out, const Comparison& result, std::string_view summary) {
        constexpr std::size_t kMostRows = 100;
        const auto figure = figureOf(result.metric);
        const auto time = [](Nanos value) { return value < 0 ? "" : formatDuration(value); };
        out << "**" << summary << ".**\n\n"
            << fmt::format("| Name | Verdict | Base {0} | New {0} | Change | Count | p | Effect |\n",
                           kCompareMetricKeys[raw(result.metric)])
            << "| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: |\n";
        for (const NameChange& name : std::span(result.names).first(std::min(kMostRows, result.names.size()))) {
            out << fmt::format("| {} | {} | {} | {} | {} | {} → {} | {} | {} |\n", markdownText(titleOf(name)),
                               name.verdict == Verdict::Slower ? "**slower**" : kVerdictKeys[raw(name.verdict)],
                               time(name.base.*figure), time(name.changed.*figure), formatChange(name.percent(figure)),
                               name.base.count, name.changed.count,
                               name.pValue ? markdownText(formatChance(*name.pValue)) : "",
                               name.effectSize ? fmt::format("{:+.2f}", *name.effectSize) : "");
        }
        if (result.names.size() > kMostRows)
            out << "\nAnd " << formatCount(result.names.size() - kMostRows, "more name") << ".\n";
    }

    TraceInput base_;
    TraceInput changed_;
    TableFormat format_;
    std::optional<std::string> failAbove_;
    std::optional<std::string> metric_;
    bool relative_ = false;
    bool markdown_ = false;
};

}  // namespace

std::unique_ptr<Command> makeDiffCommand() { return std::make_unique<DiffCommand>(); }

}  // namespace zs::app
