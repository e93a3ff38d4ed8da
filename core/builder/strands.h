#pragma once

#include "core/builder/intervals.h"

// Two ways to put several sorted lists of zones on one track.
namespace zs {

/// At most one list, sorted, with the zones of all.
std::vector<Intervals::List> interleave(std::vector<Intervals::List> strands);

/// As few lists as will hold the strands' outermost zones without overlap. Each takes along all that is inside it.
std::vector<Intervals::List> shareRows(std::vector<Intervals::List> strands, const Intervals& details);

}  // namespace zs
