#pragma once

#include "core/base/problems.h"

namespace zs::chrome {

inline constexpr ProblemKind kMalformed{"malformed_json",
                                        translatable("Text that is not valid JSON was skipped, up to the next event")};
inline constexpr ProblemKind kDamagedArgs{
    "damaged_args", translatable("Events whose arguments are not valid JSON were kept without them")};
// To a script, these are the same two faults.
inline constexpr ProblemKind kDeepEvent{kMalformed.key, "Events that nest more than 200 deep were skipped"};
inline constexpr ProblemKind kDeepArgs{kDamagedArgs.key,
                                       "Events whose arguments nest more than 200 deep were kept without them"};
inline constexpr ProblemKind kInvalidEvent{"invalid_event", translatable("Events that cannot be placed were skipped")};

}  // namespace zs::chrome
