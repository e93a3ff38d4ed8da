#pragma once

#include <filesystem>

#include "app/table.h"

namespace zs::app {

/// Runs `script` on each trace, several at a time, and prints the rows of its last statement as one table. A folder
/// stands for the files under it that are not hidden. Returns false if it failed on any, which it has then reported.
bool queryEach(Console& console, const TableFormat& format, const std::vector<std::string>& paths,
               const std::string& script, const std::vector<std::filesystem::path>& modules);

}  // namespace zs::app
