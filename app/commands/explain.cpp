#include "core/analysis/explain/explain.h"

#include <fmt/core.h>

#include "app/table.h"
#include "app/trace_input.h"
#include "core/analysis/find.h"
#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "core/report/explanation.h"
#include "core/report/tables.h"

namespace zs::app {
namespace {

ZoneId slowestNamed(const Trace& trace, const std::string& name, TimeRange range) {
    std::vector<SiteId> sites = findSites(trace, {.text = name, .matchCase = true}, Device::Both);
    const std::string hint = sites.empty() ? "" : fmt::format("; is it \"{}\"?", trace.name(sites.front()));
    std::erase_if(sites, [&](SiteId site) { return trace.name(site) != name; });
    if (sites.empty()) throw Error(fmt::format("no zone is named \"{}\"{}", name, hint));
    const Matches matches = findZones(trace, {.sites = ofOneDevice(trace, sites), .range = range});
    if (matches.zones.empty())
        throw Error(fmt::format("no zone named \"{}\" has ended{}", name, range == kAllTime ? "" : " in that range"));
    return std::ranges::max_element(matches.zones, {}, &Match::value)->zone;
}

ResultTable partTable(const Trace& trace, const Explanation& result) {
    using enum ColumnType;
    // Scripts depend on these. They are in the order of Cause.
    static constexpr std::array<std::string_view, 10> kCauses{"longer", "more_often", "unusual", "own_code", "no_core",
                                                              "asleep", "lock",       "off_cpu", "outside",  "rest"};
    report::RowSource<ExcessPart> rows(result.parts);
    rows.add("cause", "Cause", Text, [](const ExcessPart& row) { return kCauses[raw(row.cause)]; });
    rows.add("name", "Name", Text, [&](const ExcessPart& row) { return report::textOrNull(trace.name(row.site)); });
    rows.add("excess_ns", "Excess", DurationChange, &ExcessPart::excess);
    rows.add("ts_ns", "Start", Time, [](const ExcessPart& row) { return row.time.start; });
    rows.add("dur_ns", "Time", Duration, [](const ExcessPart& row) { return row.time.length(); });
    rows.add("text", "What", Text, [&](const ExcessPart& row) { return report::partTitle(trace, result, row); });
    rows.add("detail", "Detail", Text, [&](const ExcessPart& row) {
        std::string detail = report::partDetail(trace, row);
        return detail.empty() ? Cell() : Cell(std::move(detail));
    });
    return rows.table();
}

class ExplainCommand final : public Command {
public:
    void declare(Flags& flags) override {
        input_.declareWithRange(flags);
        flags.option("--zone", "NAME", zone_, "The slowest zone with exactly this name");
        flags.option("--frame", "N|worst", frame_, "A frame by its number, or the longest whole one");
        flags.option("--frame-set", "NAME", set_, "The frames of this set instead of the main one's");
        flags.option("--top", "N", top_, "With neither --zone nor --frame, how many outliers to list; 20 by default");
        for (const char* other : {"--frame", "--frame-set", "--top"}) flags.exclusive("--zone", other);
        for (const char* other : {"--range", "--top"}) flags.exclusive("--frame", other);
        format_.declare(flags);
    }

    void run(Console& console) override {
        const std::size_t top = parseCount(top_, "--top").value_or(20);
        if (frame_ && *frame_ != "worst" && !parseWhole<std::uint32_t>(*frame_))
            throw UsageError("--frame takes a frame's number, or worst");
        if (set_ && !frame_) throw UsageError("--frame-set needs --frame");
        const Trace trace = input_.load(console);
        trace.requireTimes("there is no instance to explain");
        if (zone_) print(console, trace, explainZone(trace, slowestNamed(trace, *zone_, input_.range(trace))));
        else if (frame_) print(console, trace, chosenFrame(trace, *frame_));
        else
            format_.print(console, report::outlierTable(trace, findOutliers(trace, top, input_.range(trace))),
                          {trace.bounds.start});
    }

private:
    [[nodiscard]] Explanation chosenFrame(const Trace& trace, const std::string& which) const {
        const auto set = std::ranges::find_if(trace.frameSets, [&](const FrameSet& each) {
            return set_ ? each.title() == *set_ : each.worst().has_value();
        });
        if (set == trace.frameSets.end())
            throw Error(set_ ? "this trace has no frame set of that name"
                             : "this trace has no whole frames; try --zone with the name of its main loop");
        const std::int64_t index = which == "worst" ? std::int64_t{set->worst().value_or(UINT32_MAX)}
                                                    : parseWhole<std::int64_t>(which).value_or(0) - set->numberOfFirst;
        if (index < std::ssize(set->openingTitles) || index >= set->frames.size())
            throw Error(fmt::format("there is no such frame; they go from {} to {}",
                                    set->numberOfFirst + std::ssize(set->openingTitles),
                                    set->numberOfFirst + set->frames.size() - 1));
        return explainFrame(trace, *set, static_cast<ZoneIndex>(index));
    }

    void print(Console& console, const Trace& trace, const Explanation& result) const {
        if (format_.isText()) return printWords(console.out, trace, result);
        const bool compared = result.obstacle == Obstacle::None;
        const std::string whyNot = report::whyNotExplained(result);
        const ResultTable parts = partTable(trace, result);
        if (!compared) console.err << "note: " << whyNot << '\n';
        if (!format_.isJson()) return format_.print(console, parts);
        console.out << "{\n";
        printJsonFields(
            console.out,
            std::vector<Field>{{"subject", result.subject},
                               {"track", result.track == TrackId::None ? Cell() : trackName(trace, result.track)},
                               {"ts_ns", result.time.start},
                               {"dur_ns", result.time.length()},
                               {"peers", static_cast<std::int64_t>(result.peers)},
                               {"typical_ns", compared ? Cell(result.typical) : Cell()},
                               {"excess_ns", compared ? Cell(result.excess()) : Cell()},
                               {"why_not", report::textOrNull(whyNot)}});
        console.out << "\"parts\": ";
        printJsonRows(console.out, parts);
        console.out << "\n}\n";
    }

    static void printWords(std::ostream& out, const Trace& trace, const Explanation& result) {
        const std::string place = result.track == TrackId::None ? "" : " on " + trackTitle(trace, result.track);
        out << printable(fmt::format("{} took {}, from {}{}.", result.subject, formatDuration(result.time.length()),
                                     formatInstant(result.time.start - trace.bounds.start), place))
            << '\n';
        if (result.obstacle != Obstacle::None) {
            out << report::whyNotExplained(result) << '\n';
            return;
        }
        out << fmt::format("That is {} {} than the median of the other {}, {}.\n\n",
                           formatDuration(std::abs(result.excess())), result.excess() < 0 ? "less" : "more",
                           formatCount(result.peers), formatDuration(result.typical));
        for (const ExcessPart& part : result.parts) {
            const std::string detail = report::partDetail(trace, part);
            out << fmt::format(
                "{:>11}  {}\n", formatSignedDuration(part.excess),
                printable(report::partTitle(trace, result, part) + (detail.empty() ? "" : " (" + detail + ")")));
        }
    }

    TraceInput input_;
    TableFormat format_;
    std::optional<std::string> zone_;
    std::optional<std::string> frame_;
    std::optional<std::string> set_;
    std::optional<std::string> top_;
};

}  // namespace

std::unique_ptr<Command> makeExplainCommand() { return std::make_unique<ExplainCommand>(); }

}  // namespace zs::app
