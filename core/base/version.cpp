#include "core/base/version.h"

namespace zs {

std::string_view version() { return ZONESCOPE_VERSION; }

std::string_view homepage() { return ZONESCOPE_HOMEPAGE; }

}  // namespace zs
