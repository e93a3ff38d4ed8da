#include "core/report/tables.h"

#include "core/analysis/stacks.h"
#include "core/base/text.h"
#include "core/model/labels.h"

namespace zs::report {
namespace {

using enum ColumnType;

/// `symbolOf(row)` has a `name`, a `file` and a `line`, as a Site does.
template <class Row, class SymbolOf>
void addSource(const Trace& trace, RowSource<Row>& rows, SymbolOf symbolOf) {
    rows.add("src_file", "File", Text,
             [=, &trace](const Row& row) { return textOrNull(trace.strings[symbolOf(row).file]); });
    rows.add("src_line", "Line", Plain,
             [=](const Row& row) { return symbolOf(row).line == 0 ? Cell() : toCell(symbolOf(row).line); });
}

template <class Row, class SymbolOf>
void addNameAndSource(const Trace& trace, RowSource<Row>& rows, SymbolOf symbolOf) {
    rows.add("name", "Name", Text, [=, &trace](const Row& row) { return trace.strings[symbolOf(row).name]; });
    addSource(trace, rows, symbolOf);
}

std::string stackText(const Trace& trace, StackId stack) {
    std::string text;
    for (const StackFrame& frame : trace.stacks.unwind(withoutProfilerFrames(trace, stack)))
        appendItem(text, " ← ", trace.strings[frame.function]);
    return text;
}

template <class Row, class Get>
void addWeight(RowSource<Row>& rows, const std::string& key, std::string title, SampleUnit unit, Get get) {
    rows.add(key + "_" + kSampleUnitNames[raw(unit)], std::move(title), typeOf(unit), get);
}

}  // namespace

ColumnType typeOf(SampleUnit unit) { return std::array{Duration, Count, Bytes}[raw(unit)]; }

ResultTable statisticsTable(const Trace& trace, const Families& families, RowSource<SiteFigures> rows,
                            std::span<const Nanos> launched) {
    rows.add("name", "Name", Text, [&](const SiteFigures& row) { return families.nameOf(trace, row.site); });
    addSource(trace, rows, [&](const SiteFigures& row) { return trace.site(row.site); });
    rows.add("count", "Count", Count, &SiteFigures::count);
    rows.add("total_ns", "Total", Duration, &SiteFigures::total);
    rows.add("self_ns", "Self", Duration, &SiteFigures::self);
    rows.add("running_ns", "Running", Duration, &SiteFigures::running);
    rows.add("mean_ns", "Mean", Duration, &SiteFigures::mean);
    rows.add("median_ns", "Median", Duration, &SiteFigures::median);
    rows.add("min_ns", "Min", Duration, &SiteFigures::min);
    rows.add("max_ns", "Max", Duration, &SiteFigures::max);
    rows.add("p99_ns", "P99", Duration, &SiteFigures::p99);
    rows.add("std_ns", "Deviation", Duration, &SiteFigures::deviation);
    rows.add("sum_ns", "Sum", Duration, &SiteFigures::sum);
    if (!launched.empty())
        rows.add("launched_ns", "Launched", Duration, [=, &families](const SiteFigures& row) {
            Nanos time = 0;
            for (const SiteId site : families.membersOf(row.site)) time = addDurations(time, launched[raw(site)]);
            return time > 0 ? time : kUnknownTime;
        });
    return rows.table();
}

const char* countTitleOf(const SampleSet& set) {
    return set.hasTimes ? translatable("Samples") : translatable("Stacks");
}

ResultTable sampledFunctionTable(const Trace& trace, RowSource<SampledFunction> rows, const SampleSet& set) {
    addNameAndSource(trace, rows, [&](const SampledFunction& row) {
        const auto symbol = trace.info.symbols.find(row.frame.function);
        const Symbol place = symbol != trace.info.symbols.end() ? symbol->second : Symbol{.file = row.frame.image};
        return Site{.name = row.frame.function, .file = place.file, .line = place.line};
    });
    rows.add("count", countTitleOf(set), Count, &SampledFunction::self);
    addWeight(rows, "self", "Self", set.unit, &SampledFunction::selfWeight);
    addWeight(rows, "total", translatable("Inclusive"), set.unit, &SampledFunction::inclusiveWeight);
    return rows.table();
}

ResultTable lockTable(const Trace& trace, std::span<const LockStatistics> figures) {
    RowSource<LockStatistics> rows(figures);
    const auto lockOf = [=, &trace](const LockStatistics& row) -> const Lock& {
        return trace.locks[&row - figures.data()];
    };
    addNameAndSource(trace, rows, [=, &trace](const LockStatistics& row) {
        Site site = trace.site(lockOf(row).site);
        site.name = lockOf(row).name;
        return site;
    });
    rows.add("count", "Taken", Count, &LockStatistics::count);
    rows.add("wait_ns", "Wait", Duration, &LockStatistics::wait);
    rows.add("max_wait_ns", "Max wait", Duration, &LockStatistics::longestWait);
    rows.add("hold_ns", "Hold", Duration, &LockStatistics::hold);
    rows.add("max_hold_ns", "Max hold", Duration, &LockStatistics::longestHold);
    rows.add("threads", "Threads", Count, [=](const LockStatistics& row) { return lockOf(row).users.size(); });
    return rows.table();
}

ResultTable loadTable(const Trace& trace, RowSource<TrackLoad> rows, TimeRange range) {
    const auto share = [=](Nanos time) {
        return 100 * static_cast<double>(time) / static_cast<double>(std::max<Nanos>(range.length(), 1));
    };
    rows.add("track", "Track", Text, [&](const TrackLoad& row) { return trackTitle(trace, row.track); });
    rows.add("busy", "Busy", Share, [=](const TrackLoad& row) { return share(row.busy); });
    rows.add("busy_ns", "Busy for", Duration, &TrackLoad::busy);
    rows.add("max_gap_ns", "Longest gap", Duration,
             [](const TrackLoad& row) { return row.gaps.empty() ? kUnknownTime : row.gaps.front().length(); });
    if (trace.hasSchedules)
        rows.add("running", "On a core", Share,
                 [=](const TrackLoad& row) { return row.running ? Cell(share(*row.running)) : Cell(); });
    return rows.table();
}

ResultTable gapTable(RowSource<TimeRange> rows) {
    rows.add("ts_ns", "Idle from", Time, &TimeRange::start);
    rows.add("dur_ns", "For", Duration, &TimeRange::length);
    return rows.table();
}

ResultTable nameTable(const Trace& trace, RowSource<SiteTotal> rows) {
    rows.add("name", "Name", Text, [&](const SiteTotal& row) { return trace.name(row.site); });
    rows.add("count", "Count", Count, [&](const SiteTotal& row) { return trace.names.totals(row.site).count; });
    rows.add("total_ns", "Total", Duration, &SiteTotal::total);
    return rows.table();
}

std::string groupLabel(const Trace& trace, const Groups& groups, const Group& group) {
    const ZoneFacts facts = trace.zone(group.first).facts;
    const ZoneNote& note = trace.note(facts.note);
    switch (groups.grouping.by) {
        case GroupBy::Thread: return trackTitle(trace, trace.threadOf(group.first.lane, facts.note));
        case GroupBy::Text:
            if (note.text != StringId::Empty) return std::string(trace.strings[note.text]);
            return facts.args == ArgsId::None ? "(no text)" : argsText(trace, facts.args);
        case GroupBy::Name: return std::string(zoneLabel(trace, facts.site, facts.note));
        case GroupBy::CallStack: return note.stack == StackId::None ? "(no call stack)" : stackText(trace, note.stack);
        case GroupBy::Parent: {
            const auto parent = trace.parentOf(group.first);
            return std::string(parent ? trace.name(trace.zone(*parent).facts.site) : "(no parent)");
        }
        case GroupBy::Argument: {
            const auto value = trace.args.find(facts.args, groups.grouping.argument);
            return value ? value->toString(trace.strings) : "(no value)";
        }
        case GroupBy::None: break;
    }
    return "All zones";
}

ResultTable groupTable(const Trace& trace, const Groups& groups) {
    RowSource<Group> rows(groups.groups);
    rows.add("group", "Group", Text, [&](const Group& row) { return groupLabel(trace, groups, row); });
    rows.add("count", "Count", Count, [](const Group& row) { return row.members.size(); });
    rows.add("total_ns", "Total", Duration, &Group::total);
    rows.add("mean_ns", "Mean", Duration, &Group::mean);
    rows.add("median_ns", "Median", Duration,
             [&](const Group& row) { return distributionOf(trace, row.members, groups.metric).median(); });
    rows.add("max_ns", "Max", Duration, &Group::max);
    return rows.table();
}

ResultTable matchTable(const Trace& trace, RowSource<Match> rows) {
    rows.add("ts_ns", "Start", Time, [&](const Match& row) { return trace.zone(row.zone).start; });
    rows.add("track", "Track", Text,
             [&](const Match& row) { return trackName(trace, trace.lane(row.zone.lane).track()); });
    rows.add("value_ns", "Time", Duration, &Match::value);
    return rows.table();
}

ResultTable outlierTable(const Trace& trace, RowSource<Outlier> rows) {
    rows.add("name", "Zone", Text, [&](const Outlier& row) { return trace.name(trace.zone(row.zone).facts.site); });
    rows.add("ts_ns", "Start", Time, [&](const Outlier& row) { return trace.zone(row.zone).start; });
    rows.add("dur_ns", "Time", Duration, [&](const Outlier& row) { return trace.zone(row.zone).duration; });
    rows.add("median_ns", "Median", Duration, &Outlier::median);
    rows.add("excess_ns", "Excess", Duration, &Outlier::excess);
    rows.add("track", "Track", Text,
             [&](const Outlier& row) { return trackName(trace, trace.lane(row.zone.lane).track()); });
    return rows.table();
}

ResultTable callTable(const Trace& trace, RowSource<CallRow> rows, SampleUnit unit) {
    const auto ofBranch = [](auto member) { return [=](const CallRow& row) { return row.branch.*member; }; };
    rows.add("name", "Name", Text, [&](const CallRow& row) { return callTitle(trace, row.branch.key); });
    rows.add("depth", "Depth", Plain, &CallRow::depth);
    rows.add("count", "Count", Count, ofBranch(&Branch::count));
    addWeight(rows, "total", "Total", unit, ofBranch(&Branch::total));
    addWeight(rows, "self", "Self", unit, ofBranch(&Branch::self));
    rows.add("min_ns", "Min", Duration, ofBranch(&Branch::min));
    rows.add("mean_ns", "Mean", Duration, ofBranch(&Branch::mean));
    rows.add("max_ns", "Max", Duration, ofBranch(&Branch::max));
    rows.add("recursion", "Recursion", Count,
             [](const CallRow& row) { return row.branch.recursion == 0 ? Cell() : toCell(row.branch.recursion); });
    rows.add("refs", "Queued by", Text, [&](const CallRow& row) {
        std::string origins;
        for (const StringId origin : row.origins) appendItem(origins, ";", trace.strings[origin]);
        return origins.empty() ? Cell() : Cell(std::move(origins));
    });
    return rows.table();
}

ResultTable messageTable(const Trace& trace, RowSource<MessageIndex> rows, bool withArgs) {
    rows.add("ts_ns", "Time", Time, [&](MessageIndex row) { return trace.messages[row].time; });
    rows.add("tid", "Thread id", Plain,
             [&](MessageIndex row) { return identCell(trace, trace.track(trace.messages[row].thread).tid); });
    rows.add("thread", "Thread", Text, [&](MessageIndex row) { return trackName(trace, trace.messages[row].thread); });
    rows.add("color", "Colour", Text, [&](MessageIndex row) {
        const Color color = trace.messages[row].color;
        return color ? Cell(color.hex()) : Cell();
    });
    rows.add("text", "Message", Text, [&trace, withArgs](MessageIndex row) -> Cell {
        const Message& message = trace.messages[row];
        if (!withArgs || message.args == ArgsId::None) return trace.strings[message.text];
        return std::string(trace.strings[message.text]) + " " + argsText(trace, message.args);
    });
    return rows.table();
}

ResultTable allocationTable(const Trace& trace, const Allocations& found) {
    RowSource<std::size_t> rows(found.indices);
    const auto& all = trace.memoryPools[found.pool].allocations;
    rows.add("ts_ns", "Allocated", Time, [&](std::size_t row) { return all[row].time; });
    rows.add("size", "Size", Bytes, [&](std::size_t row) { return all[row].size; });
    rows.add("dur_ns", "Lived", Duration, [&](std::size_t row) {
        return toCell(all[row].freed == Allocation::kNeverFreed ? -1 : all[row].freed - all[row].time);
    });
    rows.add("address", "Address", Address, [&](std::size_t row) { return all[row].address; });
    rows.add("thread", "Thread", Text, [&](std::size_t row) {
        return all[row].thread == TrackId::None ? Cell() : trackName(trace, all[row].thread);
    });
    return rows.table();
}

ResultTable allocationTreeTable(const Trace& trace, RowSource<AllocationNode> rows) {
    rows.add("name", "Function", Text, [&](const AllocationNode& row) {
        return row.function == StringId::Empty ? "(no call stack)" : trace.strings[row.function];
    });
    rows.add("count", "Count", Count, &AllocationNode::count);
    rows.add("size", "Bytes", Bytes, &AllocationNode::bytes);
    return rows.table();
}

ResultTable queryTable(std::span<const std::string> columns, const std::vector<sql::Value>& cells) {
    ResultTable table{.rows = columns.empty() ? 0 : cells.size() / columns.size()};
    for (std::size_t index = 0; index < columns.size(); ++index) {
        table.columns.push_back(
            {columns[index], columns[index], Plain, [&cells, index, width = columns.size()](std::size_t row) {
                 const sql::Value& value = cells[row * width + index];
                 if (!textIn(value)) return value;
                 std::string text(*textIn(value));
                 repairUtf8(text);  // SQL can make any bytes
                 return Cell(std::move(text));
             }});
    }
    return table;
}

Cell identCell(const Trace& trace, const Ident& ident) {
    return ident.isText ? Cell(trace.strings[ident.text]) : Cell(ident.number);
}

}  // namespace zs::report
