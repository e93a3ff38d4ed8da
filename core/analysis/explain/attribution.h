#pragma once

#include "core/analysis/explain/explain.h"
#include "core/analysis/explain/profile.h"

namespace zs {

/// Splits the difference between a profile's slow side and its typical side, scaled to last `typical`, by cause.
std::vector<ExcessPart> attributeExcess(const Trace& trace, const Profile& profile, const Instance& slow,
                                        Nanos typical);

}  // namespace zs
