#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "core/analysis/families.h"

namespace zs {

/// The finished zones of one name, whatever their source locations, or the whole frames of one set.
struct NameTimes {
    std::string name;
    bool isFrames = false;
    std::uint64_t count = 0;
    Nanos total = 0;
    Nanos self = kUnknownTime;
    std::vector<Nanos> sorted;  ///< Empty for a file with only totals.
};

std::vector<NameTimes> timesByName(const Trace& trace, const Families& families, const std::stop_token& stop);
/// The times of one name or family of names, in no order.
std::vector<Nanos> timesOfName(const Trace& trace, std::string_view name, bool isFrames, const std::stop_token& stop);

}  // namespace zs
