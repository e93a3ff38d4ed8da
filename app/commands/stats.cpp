#include "app/table.h"
#include "app/trace_input.h"
#include "app/warnings.h"
#include "core/report/tables.h"

namespace zs::app {
namespace {

class StatsCommand final : public Command {
public:
    void declare(Flags& flags) override {
        input_.declareWithRange(flags);
        flags.flag("--gpu", gpu_, "Count the GPU's zones instead of the CPU's");
        flags.flag("--group-numbered", grouped_, "Count names that differ only in a running number as one: Frame N");
        format_.declare(flags);
    }

    void run(Console& console) override {
        const Trace trace = input_.load(console);
        Statistics statistics = computeStatistics(trace, input_.range(trace), gpu_ ? SiteKind::Gpu : SiteKind::Cpu);
        const Families families = grouped_ ? Families(trace) : Families();
        mergeFamilies(trace, families, statistics, input_.range(trace));
        ResultTable table = report::statisticsTable(trace, families, statistics.sites);
        // Text gives the sum only where recursion makes it differ from the total.
        if (format_.isText())
            table.column("sum_ns").cell = [&, sum = table.column("sum_ns").cell](std::size_t row) {
                return statistics.sites[row].sum == statistics.sites[row].total ? Cell() : sum(row);
            };
        format_.print(console, table);
        if (statistics.isFromTotals)
            console.err << "note: there is no median, P99 or deviation: " << kOnlyTotals << '\n';
        if (trace.isProfile() && !statistics.isFromTotals)
            console.err << "note: for the functions of a profile, use tree --bottom-up --depth 1\n";
        noteLeftOut(console, statistics.unfinished, "still unfinished");
    }

private:
    TraceInput input_;
    TableFormat format_;
    bool gpu_ = false;
    bool grouped_ = false;
};

}  // namespace

std::unique_ptr<Command> makeStatsCommand() { return std::make_unique<StatsCommand>(); }

}  // namespace zs::app
