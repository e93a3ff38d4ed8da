#include "app/table.h"
#include "app/trace_input.h"
#include "app/warnings.h"
#include "core/analysis/statistics.h"

namespace zs::app {
namespace {

class StatsCommand final : public Command {
public:
    void declare(Flags& flags) override {
        input_.declareWithRange(flags);
        flags.flag("--gpu", gpu_, "Count the GPU's zones instead of the CPU's");
        format_.declare(flags);
    }

    void run(Console& console) override {
        const Trace trace = input_.load(console);
        const Statistics statistics =
            computeStatistics(trace, input_.range(trace), gpu_ ? SiteKind::Gpu : SiteKind::Cpu);
        format_.print(
            console,
            {{"name", "src_file", "src_line", "count", "total_ns", "self_ns", "running_ns", "mean_ns", "median_ns",
              "min_ns", "max_ns", "p99_ns", "std_ns", "sum_ns"},
             [&](const RowSink& row) {
                 for (const SiteFigures& entry : statistics.sites) {
                     const Site& site = trace.site(entry.site);
                     row({std::string(trace.name(entry.site)), textOrNull(trace.strings[site.file]),
                          site.line == 0 ? Cell() : std::int64_t{site.line}, static_cast<std::int64_t>(entry.count),
                          knownDuration(entry.total), knownDuration(entry.self), durationOrNull(entry.running),
                          knownDuration(entry.mean), knownDuration(entry.median), knownDuration(entry.min),
                          knownDuration(entry.max), knownDuration(entry.p99), durationOrNull(entry.deviation),
                          format_.isText() && entry.sum == entry.total ? Cell() : knownDuration(entry.sum)});
                 }
             }});
        if (trace.hasOnlyTotals()) console.err << "note: there is no median, P99 or deviation: " << kOnlyTotals << '\n';
        noteLeftOut(console, statistics.unfinished, "still unfinished");
    }

private:
    TraceInput input_;
    TableFormat format_;
    bool gpu_ = false;
};

}  // namespace

std::unique_ptr<Command> makeStatsCommand() { return std::make_unique<StatsCommand>(); }

}  // namespace zs::app
