#include "app/trace_input.h"

#include "app/progress_bar.h"
#include "app/warnings.h"
#include "core/formats/load.h"

namespace zs::app {

void TraceInput::declare(Flags& flags, const std::string& name) {
    flags.required(name, path_, "The trace; - is standard input");
}

void TraceInput::declareWithRange(Flags& flags) {
    declare(flags);
    flags.option("--range", "FROM..TO", range_, "Only this time, counted from the trace's start: 1.5s..1750ms");
}

Trace TraceInput::load(Console& console, bool quiet) const {
    if (range_) parseRange(*range_);  // a mistake here should not wait for a long load
    Trace trace;
    runWithProgress(console, [&](Progress* progress) { trace = loadTraceFile(path_, {.progress = progress}); });
    if (trace.file) console.mappedFiles.push_back(trace.file);
    if (quiet) return trace;
    warnOf(console, trace.problems);
    if (trace.empty()) console.err << "note: the trace has no events\n";
    return trace;
}

}  // namespace zs::app
