#pragma once

#include "tests/support/traces.h"

namespace zs::test {

/// Against an expected.json: what Tracy's own loader holds after opening the same capture.
void checkTracyAnswers(const Trace& trace, const std::filesystem::path& answers, bool hasSources);

}  // namespace zs::test
