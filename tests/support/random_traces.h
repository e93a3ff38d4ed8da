#pragma once

#include <string>

#include "tests/support/traces.h"

namespace zs::test {

/// Chrome JSON with three threads of nested zones, instants, flows and a counter, all within `micros` µs. Names repeat
/// inside each other, and times often tie. Zone n has the argument `id` = `zone-n.`, and is in B and E events.
std::string randomJson(Random& random, int micros);

/// ftrace text in which five threads share two cores, wake each other and write markers, over 400 µs.
std::string randomFtrace(Random& random);

}  // namespace zs::test
