#pragma once

#include <functional>

#include "core/model/trace.h"

// Steps from one zone to another. Each gives nothing where there is nowhere to go.
namespace zs {

std::optional<ZoneId> firstChildOf(const Trace& trace, ZoneId id);
/// The next zone of the same lane, which is a sibling or else a cousin.
std::optional<ZoneId> neighbourOf(const Trace& trace, ZoneId id, bool forward);
/// The next zone of the same site in time, on any track.
std::optional<ZoneId> namesakeOf(const Trace& trace, ZoneId id, bool forward);
/// The other end of the zone's first flow; or else, of the first flow of a zone inside it or around it.
std::optional<ZoneId> alongFlow(const Trace& trace, ZoneId id, bool forward);

/// The flows that lead to a zone or an instant and on from it, step after step, in time order; at most about `limit`.
/// A zone's own instants count as part of it.
std::vector<Flow> flowChain(const Trace& trace, FlowEnd start, std::size_t limit);

/// Calls `visit` with the flows that leave a zone or any zone or instant inside it, until it returns false.
void forEachFlowFrom(const Trace& trace, ZoneId id, const std::function<bool(const Flow&)>& visit);

}  // namespace zs
