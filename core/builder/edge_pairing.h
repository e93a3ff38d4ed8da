#pragma once

#include <functional>

#include "core/base/problems.h"
#include "core/builder/intervals.h"
#include "core/builder/staging.h"

namespace zs {

using MergeArgs = std::function<ArgsId(ArgsId, ArgsId)>;

/// Pairs the begins and ends of one thread after another, in time order; equal times keep their file order.
/// An end with a name closes the nearest open zone of that name, and one without closes the innermost.
/// If no end on the thread has the name of any begin, the names mean nothing.
class EdgePairing {
public:
    EdgePairing(std::size_t siteCount, Nanos traceEnd, MergeArgs mergeArgs)
        : innermostOf_(siteCount), traceEnd_(traceEnd), mergeArgs_(std::move(mergeArgs)) {}

    /// Adds the zones to `out` in the order in which they began.
    void pair(const StagedTrack& track, Intervals& out, Problems& problems);

private:
    struct Open {
        StagedEvent begin;
        std::size_t slot = 0;
        std::uint32_t outerNamesake = 0;
        bool closed = false;
    };

    void begin(const StagedEvent& event, Intervals& out);
    [[nodiscard]] bool end(const StagedEvent& event, bool byName, Intervals& out);

    std::vector<Open> stack_;
    std::vector<std::uint32_t> innermostOf_;  // by site: its place in stack_ plus 1, or 0
    Nanos traceEnd_;
    MergeArgs mergeArgs_;
};

}  // namespace zs
