#pragma once

#include <string>
#include <string_view>

#include "core/base/problems.h"

namespace zs::qprofile {

/// Makes JSON of what QProfile writes: it escapes nothing in a name, and takes the decimal mark from the user's locale.
std::string repairJson(std::string_view text, Problems& problems);

}  // namespace zs::qprofile
