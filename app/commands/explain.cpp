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
#include "core/report/sections.h"
#include "core/report/tables.h"

namespace zs::app {
namespace {

ZoneId slowestNamed(const Trace& trace, const Families& families, const std::string& name, TimeRange range) {
    std::vector<SiteId> sites = findSites(trace, {.text = name, .matchCase = true}, Device::Both);
    const std::string hint = sites.empty() ? "" : fmt::format("; is it \"{}\"?", trace.name(sites.front()));
    std::erase_if(sites, [&](SiteId site) { return trace.name(site) != name; });
    if (const Families::Family* family = families.named(name); family != nullptr && sites.empty())
        sites = family->members;
    if (sites.empty()) throw Error(fmt::format("no zone is named \"{}\"{}", name, hint));
    const Matches matches = findZones(trace, {.sites = ofOneDevice(trace, sites), .range = range});
    if (!matches.longest)
        throw Error(fmt::format("no zone named \"{}\" has ended{}", name, range == kAllTime ? "" : " in that range"));
    return matches.longest->zone;
}

ResultTable partTable(const Trace& trace, const Explanation& result) {
    using enum ColumnType;
    const report::Wording words(trace);
    report::RowSource<ExcessPart> rows(result.parts);
    rows.add("cause", "Cause", Text, [](const ExcessPart& row) { return report::causeKey(row.cause); });
    rows.add("name", "Name", Text, [&](const ExcessPart& row) { return report::textOrNull(trace.name(row.site)); });
    rows.add("excess_ns", "Excess", DurationChange, &ExcessPart::excess);
    rows.add("ts_ns", "Start", Time, [](const ExcessPart& row) { return row.time.start; });
    rows.add("dur_ns", "Time", Duration, [](const ExcessPart& row) { return row.time.length(); });
    rows.add("text", "What", Text, [=, &result](const ExcessPart& row) { return words.title(result, row); });
    rows.add("detail", "Detail", Text, [=](const ExcessPart& row) {
        std::string detail = words.detail(row);
        return detail.empty() ? Cell() : Cell(std::move(detail));
    });
    rows.add("track", "Track", Text, [&](const ExcessPart& row) { return trackName(trace, row.track); });
    return rows.table();
}

ResultTable pathTable(const Trace& trace, const Explanation& result) {
    using enum ColumnType;
    report::RowSource<Stint> rows(result.path);
    rows.add("track", "Track", Text, [&](const Stint& row) { return trackName(trace, row.track); });
    rows.add("name", "Name", Text, [&](const Stint& row) { return row.zone ? Cell(trace.nameOf(*row.zone)) : Cell(); });
    rows.add("ts_ns", "Start", Time, [](const Stint& row) { return row.time.start; });
    rows.add("dur_ns", "Time", Duration, [](const Stint& row) { return row.time.length(); });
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
        flags.flag("--causes", causes_, "With neither, only the hitches by cause, also as CSV or JSON");
        for (const char* other : {"--frame", "--frame-set", "--top", "--causes"}) flags.exclusive("--zone", other);
        for (const char* other : {"--range", "--top", "--causes"}) flags.exclusive("--frame", other);
        format_.declare(flags);
    }

    void run(Console& console) override {
        const std::size_t top = parseCount(top_, "--top").value_or(20);
        if (set_ && !frame_ && !causes_ && !format_.isText()) throw UsageError("--frame-set needs --frame or --causes");
        if (frame_ && *frame_ != "worst" && !parseWhole<std::uint32_t>(*frame_))
            throw UsageError("--frame takes a frame's number, or worst");

        const Trace trace = input_.load(console);
        trace.requireTimes("there is no instance to explain");
        const Conventions conventions = findConventions(trace);
        Explainer explainer(trace, conventions);
        const TimeRange range = input_.range(trace);
        if (zone_)
            return print(console, trace, explainer.explain(slowestNamed(trace, conventions.families, *zone_, range)));
        if (frame_) return print(console, trace, chosenFrame(explainer, *frame_));
        if (causes_ || format_.isText()) {
            const Hitches hitches =
                findHitches(explainer, set_ ? chosenSet(explainer.inquiry) : mainFrames(trace, conventions), range);
            const Language english;
            const report::Section section = report::hitchSection(trace, hitches, english);
            if (format_.isText()) console.out << printable(section.summary) << (hitches.groups.empty() ? "\n" : "\n\n");
            if (!format_.isText() || !hitches.groups.empty())
                format_.print(console, section.table, {trace.bounds.start});
            if (causes_) return;
            console.out << "\nThe zones that are furthest above their name's median:\n";
        }
        format_.print(console, report::outlierTable(trace, findOutliers(explainer.inquiry, top, range)),
                      {trace.bounds.start});
    }

private:
    [[nodiscard]] std::shared_ptr<const FrameSet> chosenSet(const Inquiry& inquiry) const {
        std::string names;
        for (const std::shared_ptr<const FrameSet>& set : allFrameSets(inquiry.trace, inquiry.conventions)) {
            if (set_ ? set->title() == *set_ : set->worst().has_value()) return set;
            appendItem(names, ", ", set->title());
        }
        throw Error(set_ ? "this trace has no frame set of that name" + (names.empty() ? "" : "; it has " + names)
                         : "this trace has no whole frames; try --zone with the name of its main loop");
    }

    [[nodiscard]] Explanation chosenFrame(Explainer& explainer, const std::string& which) const {
        const std::shared_ptr<const FrameSet> set = chosenSet(explainer.inquiry);
        const std::int64_t index = which == "worst" ? std::int64_t{set->worst().value_or(UINT32_MAX)}
                                                    : parseWhole<std::int64_t>(which).value_or(0) - set->numberOfFirst;
        if (index < std::ssize(set->openingTitles) || index >= set->frames.size())
            throw Error(fmt::format("there is no such frame; they go from {} to {}",
                                    set->numberOfFirst + std::ssize(set->openingTitles),
                                    set->numberOfFirst + set->frames.size() - 1));
        return explainer.explain(*set, static_cast<ZoneIndex>(index));
    }

    void print(Console& console, const Trace& trace, const Explanation& result) const {
        if (format_.isText()) return printWords(console.out, trace, result);
        const bool compared = result.obstacle == Obstacle::None;
        const report::Wording words(trace);
        const std::string whyNot = words.whyNot(result);
        const std::string advice = words.advice(result);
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
                               {"why_not", report::textOrNull(whyNot)},
                               {"deadline_ns", result.deadline > 0 ? Cell(result.deadline) : Cell()},
                               {"verdict", report::textOrNull(result.verdict)},
                               {"advice", report::textOrNull(advice)}});
        console.out << "\"slow\": "
                    << (result.isSlow                     ? "true"
                        : compared || result.deadline > 0 ? "false"
                                                          : "null")
                    << ",\n\"path\": ";
        printJsonRows(console.out, pathTable(trace, result));
        console.out << ",\n";
        console.out << "\"parts\": ";
        printJsonRows(console.out, parts);
        console.out << "\n}\n";
    }

    static void printWords(std::ostream& out, const Trace& trace, const Explanation& result) {
        const std::string place = result.track == TrackId::None ? "" : " on " + trackTitle(trace, result.track);
        out << printable(fmt::format("{} took {}, from {}{}.", result.subject, formatDuration(result.time.length()),
                                     formatInstant(result.time.start - trace.bounds.start), place))
            << '\n';
        const report::Wording words(trace);
        const bool compared = result.obstacle == Obstacle::None;
        const auto say = [&](const std::string& line) {
            if (!line.empty()) out << printable(line) << '\n';
        };
        say(compared ? fmt::format("That is {} {} than the median of the other {}, {}.",
                                   formatDuration(std::abs(result.excess())), result.excess() < 0 ? "less" : "more",
                                   formatCount(result.peers), formatDuration(result.typical))
                     : words.whyNot(result));
        say(words.deadline(result));
        say(words.caveat(result));
        if (!result.parts.empty()) out << '\n';
        for (const ExcessPart& part : result.parts) {
            const std::string detail = words.detail(part);
            say(fmt::format("{:>11}  {}{}", compared ? formatSignedDuration(part.excess) : formatDuration(part.excess),
                            words.title(result, part), detail.empty() ? "" : " (" + detail + ")"));
        }
        if (const std::string advice = words.advice(result); !advice.empty()) out << '\n' << printable(advice) << '\n';
    }

    TraceInput input_;
    TableFormat format_;
    std::optional<std::string> zone_;
    std::optional<std::string> frame_;
    std::optional<std::string> set_;
    std::optional<std::string> top_;
    bool causes_ = false;
};

}  // namespace

std::unique_ptr<Command> makeExplainCommand() { return std::make_unique<ExplainCommand>(); }

}  // namespace zs::app
