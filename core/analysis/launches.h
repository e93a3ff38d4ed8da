#pragma once

#include <map>
#include <set>
#include <stop_token>

#include "core/model/trace.h"

// Work that a zone, or anything inside it, set off on another track: through a flow, or as GPU commands.
// Only finished zones count, each once. PyTorch runs the backward pass on a thread of its own while the caller
// waits, so what that thread launches counts for the caller's zones around it too.
namespace zs {

/// For each thread of the backward pass, the thread that called it: the other one of its process that most flows leave.
std::map<TrackId, TrackId> callersOfBackward(const Trace& trace);

/// Longest first.
std::vector<ZoneId> launchedBy(const Trace& trace, ZoneId id, const std::stop_token& stop = {});

/// By site, the time of all that its zones launched. They must lie wholly in `range`, on a track that is not hidden.
std::vector<Nanos> launchedBySite(const Trace& trace, TimeRange range, const std::set<TrackId>& hidden,
                                  const std::stop_token& stop = {});

}  // namespace zs
