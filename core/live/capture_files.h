#pragma once

#include <filesystem>
#include <string_view>

namespace zs::live {

/// Where the window keeps captures and recordings that the user has not named.
std::filesystem::path captureFolder();

/// `stem`, then a number above all that its folder has after that stem, and then `rest` and `.zscope`.
std::filesystem::path numberedFile(const std::filesystem::path& stem, std::string_view rest = {});

}  // namespace zs::live
