#pragma once

#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include "core/analysis/families.h"
#include "core/model/trace.h"

namespace zs {

/// A name's figures in one run. One that the file cannot give is kUnknownTime.
struct RunFigures {
    std::int64_t count = 0;
    Nanos total = 0;
    Nanos self = kUnknownTime;
    Nanos median = kUnknownTime;
    Nanos p99 = kUnknownTime;
    std::int64_t hitches = kUnknownTime;  ///< The calls that took more than twice the median.
};

struct NameSummary {
    std::string name;
    bool isFrames = false;
    RunFigures figures;
    /// How far these figures would move by the luck of the calls alone: standard errors of their logarithms.
    double totalError = 0;
    double medianError = 0;
    double p99Error = 0;
    std::vector<Nanos> sample;  ///< At most 100 of the times, at even ranks, ascending.
};

/// All that a comparison needs of a run. Its size follows the names, not the zones.
struct RunSummary {
    std::vector<NameSummary> names;
    std::optional<SampleSet> measure;  ///< Of a profile that is not of time. All that is called a time is then this.
    std::map<std::string, Nanos> unfinished;  ///< By name: how long its longest zone that never ended was open.
    Nanos length = 0;  ///< The time in zones, but no more than the trace lasts.
    Nanos tick = 1;  ///< The step of its clock, if that is a microsecond or less.
};

RunSummary summariseRun(const Trace& trace, Naming naming = Naming::Grouped, const std::stop_token& stop = {});

}  // namespace zs
