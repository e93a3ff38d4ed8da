#pragma once

#include <string>
#include <string_view>

namespace zs {

/// A symbol such as `_ZN2zs4loadEv` as it is written in the source. Any other text comes back as it is.
std::string demangled(std::string_view symbol);

}  // namespace zs
