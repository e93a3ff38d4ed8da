#pragma once

#include "core/base/time.h"
#include "core/model/column.h"

namespace zs {

enum class LockAction : std::uint8_t { Wait, Obtain, Release, WaitShared, ObtainShared, ReleaseShared };

struct LockEvent {
    Nanos time = 0;
    std::uint16_t user = 0;
    LockAction action = LockAction::Wait;
};

/// Gives each exclusive release to the user that made it. A release is recorded after the unlock, so other threads may
/// take any number of turns in between, and Tracy files it under whichever of them obtained the lock last.
void attributeReleases(Column<LockEvent>& events, std::size_t users);

}  // namespace zs
