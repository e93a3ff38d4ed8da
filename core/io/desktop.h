#pragma once

#include <filesystem>
#include <string>

namespace zs {

/// A file that comes with the program, by its path in the project, such as `docs/window.md`: where it is installed,
/// or in the program's build folder. Empty if it is in neither.
std::filesystem::path shippedFile(const std::filesystem::path& name);

/// Has the desktop open a file or a web page, and does not wait. Throws Error if there is nothing to ask.
void openOnDesktop(const std::string& target);

}  // namespace zs
