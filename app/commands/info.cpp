#include "app/table.h"
#include "app/trace_input.h"
#include "app/warnings.h"
#include "core/base/text.h"
#include "core/model/labels.h"

namespace zs::app {
namespace {

std::vector<Field> countsOf(const Trace& trace) {
    const auto count = [](std::uint64_t value) { return Cell(static_cast<std::int64_t>(value)); };
    return {
        {"processes", count(trace.processCount())},
        {"threads", count(trace.threadCount())},
        {"counters", count(trace.counters.size())},
        {"frame_sets", count(trace.frameSets.size())},
        {"locks", count(trace.locks.size())},
        {"zones", count(trace.zoneCount)},
        {"gpu_zones", count(trace.gpuZoneCount)},
        {"messages", count(trace.messages.size())},
        {"counter_points", count(trace.counterPointCount())},
        {"frames", count(trace.frameCount())},
        {"flows", count(trace.flows.size())},
        {"sched_slices", count(trace.cpuSliceCount())},
        {"samples", count(trace.sampleCount())},
        {"allocations", count(trace.allocationCount())},
        {"call_chains", count(trace.callChainCount())},
    };
}

void printJson(std::ostream& out, const Trace& trace) {
    out << "{\n";
    printJsonFields(out, std::vector<Field>{
                             {"format", trace.format}, {"start_ns", trace.bounds.start}, {"end_ns", trace.bounds.end}});
    printJsonFields(out, countsOf(trace));
    out << "\"problems\": ";
    const std::vector<Problem> problems = trace.problems.list();
    report::RowSource<Problem> rows(problems);
    rows.add("kind", "Kind", ColumnType::Text, &Problem::kind);
    rows.add("count", "Count", ColumnType::Count, &Problem::count);
    rows.add("message", "Message", ColumnType::Text, &Problem::message);
    rows.add("first_offset", "First at", ColumnType::Plain,
             [](const Problem& row) { return row.offsets.empty() ? Cell() : report::toCell(row.offsets.front()); });
    printJsonRows(out, rows.table());
    out << "\n}\n";
}

void printText(std::ostream& out, const Trace& trace) {
    printTextFields(
        out, std::vector<Field>{{"format", trace.format}, {"duration", trace.bounds.length(), ColumnType::Duration}});
    std::vector<Field> counts = countsOf(trace);
    std::erase_if(counts,
                  [](const Field& field) { return std::get<std::int64_t>(field.value) == 0 && field.key != "zones"; });
    printTextFields(out, counts);
    if (!trace.info.properties.empty()) out << '\n';
    for (const auto& [name, value] : trace.info.properties)
        printTextFields(out, std::vector<Field>{{printable(name), value}});
    if (const auto& crash = trace.crash()) {
        out << "\nThe program crashed on " << printable(trackName(trace, crash->thread)) << ": "
            << printable(trace.strings[crash->reason]) << '\n';
    }
    if (trace.empty()) out << "\nThe trace has no events.\n";
    if (!trace.problems.empty()) out << "\nProblems:\n";
    for (const Problem& problem : trace.problems.list()) out << "  " << describeProblem(problem) << '\n';
}

class InfoCommand final : public Command {
public:
    void declare(Flags& flags) override {
        input_.declare(flags);
        flags.flag("--json", json_, "Print one JSON object");
    }

    void run(Console& console) override {
        const Trace trace = input_.load(console, !json_);
        (json_ ? printJson : printText)(console.out, trace);
    }

private:
    TraceInput input_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> makeInfoCommand() { return std::make_unique<InfoCommand>(); }

}  // namespace zs::app
