#pragma once

#include <string>

#include "tests/bench/demo/recording.h"

namespace zs::demo {

/// The bytes of a Tracy 0.14.0 capture file.
std::string tracyFileOf(const Recording& recording);

}  // namespace zs::demo
