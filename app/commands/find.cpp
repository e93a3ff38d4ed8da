#include <fmt/core.h>

#include <cmath>

#include "app/table.h"
#include "app/trace_input.h"
#include "app/warnings.h"
#include "core/analysis/histogram.h"
#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/units.h"
#include "core/report/tables.h"

namespace zs::app {
namespace {

constexpr std::size_t kBins = 20;
constexpr std::string_view kArgumentPrefix = "arg:";

/// The enumerator whose name is `text`; `names` are in the order of the enumerators.
template <class Enum>
Enum choose(std::string_view text, std::initializer_list<std::string_view> names, const char* mistake) {
    const auto found = std::ranges::find(names, text);
    if (found == names.end()) throw UsageError(mistake);
    return static_cast<Enum>(found - names.begin());
}

/// All that the command prints.
struct Report {
    const Trace& trace;
    ZoneQuery query;
    std::vector<SiteTotal> totals;
    Matches matches;
    std::optional<Histogram> histogram;
    Groups groups;

    [[nodiscard]] std::vector<Field> figures() const {
        const Distribution& values = matches.values;
        constexpr std::array<std::string_view, 3> kMetrics{"duration", "self", "running"};
        const auto time = [](std::string_view key, std::optional<Nanos> value) {
            return Field{key, report::toCell(value), ColumnType::Duration};
        };
        const auto percentile = [&](unsigned percent) {
            return histogram ? std::optional(values.percentile(percent)) : std::nullopt;
        };
        return {
            {"metric", kMetrics[raw(query.metric)]},
            {"count", report::toCell(values.size())},
            time("total_ns", values.empty() && matches.withoutValue > 0 ? std::nullopt : std::optional(matches.total)),
            time("mean_ns", histogram ? std::optional(values.mean()) : std::nullopt),
            time("median_ns", percentile(50)),
            time("mode_ns", histogram ? std::optional(histogram->mode()) : std::nullopt),
            time("std_ns", values.deviation()),
            time("min_ns", percentile(0)),
            time("p90_ns", percentile(90)),
            time("p99_ns", percentile(99)),
            time("max_ns", percentile(100))};
    }

    [[nodiscard]] ResultTable names(std::size_t limit) const {
        return report::nameTable(trace, std::span(totals).first(std::min(limit, totals.size())));
    }

    [[nodiscard]] ResultTable bins(bool withBars) const {
        using enum ColumnType;
        report::RowSource<Bin> rows(histogram ? std::span(histogram->bins()) : std::span<const Bin>());
        rows.add("from_ns", "From", Duration, [](const Bin& bin) { return bin.values.start; });
        rows.add("to_ns", "To", Duration, [](const Bin& bin) { return bin.values.end; });
        rows.add("count", "Count", Count, &Bin::count);
        rows.add("total_ns", "Total", Duration, &Bin::total);
        if (withBars)
            rows.add("", "", Text, [this](const Bin& bin) {
                return std::string(static_cast<std::size_t>(std::ceil(40 * histogram->height(bin))), '#');
            });
        return rows.table();
    }

    [[nodiscard]] ResultTable groupTable() const { return report::groupTable(trace, groups); }
};

class FindCommand final : public Command {
public:
    void declare(Flags& flags) override {
        input_.declareWithRange(flags);
        flags.required("TEXT", search_.text, "Part of a zone's name");
        flags.flag("--regex", search_.regex, "TEXT is a regular expression (RE2)");
        flags.flag("-i,--ignore-case", ignoreCase_, "Match upper and lower case alike");
        flags.flag("--gpu", gpu_, "Search the GPU's zones instead of the CPU's");
        flags.flag("--self", self_, "Measure time not spent in children");
        flags.flag("--running", running_, "Measure time on a CPU");
        flags.exclusive("--self", "--running");
        flags.flag("--log-time", histogram_.logTime, "Logarithmic bins");
        flags.flag("--log-values", histogram_.logValues, "Logarithmic bars");
        flags.flag("--cumulate", histogram_.cumulate, "Bars show each bin's total time instead of its count");
        flags.option("--min-in-bin", "N", minInBin_, "Trim bins with fewer values from both tails");
        flags.option("--group-by", "KEY", groupBy_,
                     "thread (the default), text, name, callstack, parent, none or arg:KEY");
        flags.option("--sort", "KEY", sort_, "Order of the groups: order, count (the default), time or mean");
        format_.declare(flags);
    }

    void run(Console& console) override {
        const std::string by = groupBy_.value_or("thread");
        Grouping grouping = checkedOptions(by);
        const Trace trace = input_.load(console);
        if (!trace.hasTimes()) throw Error(fmt::format("there is no median or histogram: {}; try `tree`", kOnlyTotals));
        if (running_ && !trace.hasRunningTime()) throw Error(fmt::format("no running time: {}", kNoRunningTime));
        if (grouping.by == GroupBy::Argument) {
            const std::string key = by.substr(kArgumentPrefix.size());
            const auto id = findArgKey(trace, key);
            if (!id) throw Error(fmt::format("nothing in this trace has an argument \"{}\"", key));
            grouping.argument = *id;
        }

        Report report{.trace = trace};
        report.query = {findSites(trace, search_, gpu_ ? Device::Gpu : Device::Cpu),
                        self_      ? Metric::Self
                        : running_ ? Metric::Running
                                   : Metric::Duration,
                        input_.range(trace)};
        report.totals = totalsOf(trace, report.query.sites);
        report.matches = findZones(trace, report.query);
        if (!report.matches.values.empty()) report.histogram.emplace(report.matches.values, histogram_, kBins);
        report.groups = groupMatches(trace, report.matches, grouping);

        if (format_.isJson()) printJson(console.out, report);
        else if (format_.isText()) printText(console, report);
        else format_.print(console, report.groupTable());
        if (std::ranges::any_of(report.query.sites, [&](SiteId site) { return trace.site(site).isSampled(); }))
            console.err << "note: these zones are inferred from samples, so their number and times are estimates\n";
        if (report.query.sites.empty())
            console.err << "note: no zone name matches" << (ignoreCase_ ? "\n" : "; try --ignore-case\n");
        noteLeftOut(console, report.matches.unfinished, "still unfinished");
        noteLeftOut(console, report.matches.withoutValue, "with no running time");
    }

private:
    /// Finds the mistakes that need no trace, before a long load.
    Grouping checkedOptions(std::string_view by) {
        search_.matchCase = !ignoreCase_;
        try {
            [[maybe_unused]] const TextMatcher compiles(search_);
        } catch (const Error& error) {
            throw UsageError(error.what());
        }
        histogram_.minInBin = parseWhole<std::size_t>(minInBin_.value_or("1")).value_or(0);
        if (histogram_.minInBin == 0) throw UsageError("--min-in-bin takes a whole number, 1 or more");
        return {.by = by.starts_with(kArgumentPrefix)
                          ? GroupBy::Argument
                          : choose<GroupBy>(by, {"thread", "text", "name", "callstack", "parent", "none"},
                                            "--group-by takes thread, text, name, callstack, parent, none or arg:KEY"),
                .order = choose<GroupOrder>(sort_.value_or("count"), {"order", "count", "time", "mean"},
                                            "--sort takes order, count, time or mean")};
    }

    static void printJson(std::ostream& out, const Report& report) {
        out << "{\n";
        printJsonFields(out, report.figures());
        printJsonFields(out, std::vector<Field>{{"unfinished", report::toCell(report.matches.unfinished)}});
        out << "\"names\": ";
        printJsonRows(out, report.names(SIZE_MAX));
        out << ",\n\"histogram\": ";
        printJsonRows(out, report.bins(false));
        out << ",\n\"groups\": ";
        printJsonRows(out, report.groupTable());
        out << "\n}\n";
    }

    void printText(Console& console, const Report& report) const {
        constexpr std::size_t kMaxNames = 10;
        const std::size_t names = report.query.sites.size();
        if (names == 0) return;
        format_.print(console, report.names(kMaxNames));
        if (names > kMaxNames) console.out << "and " << formatCount(names - kMaxNames, "more name") << '\n';
        console.out << '\n';
        printTextFields(console.out, report.figures());
        if (!report.histogram) return;
        console.out << '\n';
        format_.print(console, report.bins(true));
        if (report.histogram->trimmed() > 0)
            console.out << formatCount(report.histogram->trimmed(), "zone") << " trimmed from the tails\n";
        console.out << '\n';
        format_.print(console, report.groupTable());
    }

    TraceInput input_;
    TableFormat format_;
    TextQuery search_;
    HistogramOptions histogram_;
    std::optional<std::string> groupBy_;
    std::optional<std::string> sort_;
    std::optional<std::string> minInBin_;
    bool ignoreCase_ = false;
    bool gpu_ = false;
    bool self_ = false;
    bool running_ = false;
};

}  // namespace

std::unique_ptr<Command> makeFindCommand() { return std::make_unique<FindCommand>(); }

}  // namespace zs::app
