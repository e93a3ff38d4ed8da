#pragma once

#include "core/analysis/conventions/conventions.h"

namespace zs {

/// What one header, template or function cost over all the files of a build, with all that it brought in.
struct BuildCost {
    std::string name;  ///< A template's without its arguments.
    std::uint64_t count = 0;
    std::size_t files = 0;
    Nanos total = 0;  ///< Time inside another of the same name counts once.
    ZoneId longest;
};

/// Costliest first.
std::vector<BuildCost> buildCosts(const Trace& trace, const Conventions& conventions, BuildStep::Kind kind);

}  // namespace zs
