#pragma once

#include <sys/stat.h>

#include <cerrno>

#include "core/platform/file.h"

// For the files of this folder: helpers, and what Linux and macOS each do in their own way.
namespace zs::posix {

inline void require(bool succeeded) {
    if (!succeeded) throw SystemError(static_cast<std::errc>(errno));
}
inline int descriptorOf(const File& file) { return static_cast<int>(file.handle()); }
FileInfo infoFrom(const struct stat& status);

const timespec& modifiedAt(const struct stat& status);
/// A file in `folder` that has no name; none where the system or its file system cannot make one.
File openNameless(const std::filesystem::path& folder, mode_t mode);
bool giveName(const File& nameless, const std::filesystem::path& name);

}  // namespace zs::posix
