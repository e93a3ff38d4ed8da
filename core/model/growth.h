#pragma once

#include "core/model/trace.h"

// Between two snapshots of one live capture.
namespace zs {

/// Whether every id and index of `earlier` means the same in `later`. Those of strings, sites, stacks and threads
/// always do, within one generation.
bool keepsIds(const Trace& earlier, const Trace& later);

std::optional<ZoneId> sameZoneIn(const Trace& later, const Trace& earlier, ZoneId zone);
/// A message that arrives late moves those after it.
MessageIndex sameMessageIn(const Trace& later, const Trace& earlier, MessageIndex message);

}  // namespace zs
