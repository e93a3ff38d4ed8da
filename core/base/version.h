#pragma once

#include <string_view>

namespace zs {

std::string_view version();
/// The project's page, if the build was told of one.
std::string_view homepage();

}  // namespace zs
