#pragma once

#include <cstdint>
#include <string_view>

namespace zs::system {

/// From a list in names.txt; empty if that or the number is not there.
std::string_view nameIn(std::string_view list, std::int64_t number);

}  // namespace zs::system
