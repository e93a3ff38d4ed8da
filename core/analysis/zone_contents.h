#pragma once

#include <set>
#include <stop_token>

#include "core/model/trace.h"

namespace zs {

/// Time that a thread spent off the CPU, between two of its runs.
struct Wait {
    TimeRange time;
    std::size_t nextRun = 0;  ///< It may be one past the last.
};

/// What else happened on a zone's thread while it lasted.
struct ZoneContents {
    std::set<std::uint16_t> cpus;
    std::vector<Wait> waits;  ///< Cut to the zone; longest first.
    std::vector<MessageIndex> messages;
    std::vector<Allocation> allocations;
    std::uint64_t allocatedBytes = 0;
    std::uint64_t keptBytes = 0;  ///< Of those, the ones not freed when the zone ended.
};

ZoneContents zoneContents(const Trace& trace, ZoneId id, const std::stop_token& stop = {});

/// The call stack that a thread was in as it left the CPU after this run, if the trace has it.
StackId waitStackAfter(const Trace& trace, const Track& thread, std::size_t run);

}  // namespace zs
