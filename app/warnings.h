#pragma once

#include "app/command.h"
#include "core/base/problems.h"

// What the commands say of data that was damaged or left out.
namespace zs::app {

void warnOf(Console& console, const Problems& all);

/// One line: how often, what, and where first.
std::string describeProblem(const Problem& problem);

/// Says how many zones a command left out, if any.
void noteLeftOut(Console& console, std::uint64_t count, std::string_view why);

}  // namespace zs::app
