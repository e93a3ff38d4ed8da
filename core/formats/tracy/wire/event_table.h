#pragma once

#include <vector>

#include "core/formats/tracy/wire/protocol.h"

namespace zs::tracy::wire {

/// A layout for each value of an event's type byte.
std::vector<EventLayout> eventsOf(const Protocol& protocol);

}  // namespace zs::tracy::wire
