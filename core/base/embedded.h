#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace zs {

/// A file that the build has made part of the program; see packaging/embed.cmake.
struct EmbeddedFile {
    std::string_view name;  ///< Its path in the project, or in the build folder.
    std::string_view bytes;
};

std::span<const EmbeddedFile> embeddedFiles();

/// Empty if there is none of that name.
inline std::string_view embeddedFile(std::string_view name) {
    const auto found = std::ranges::find(embeddedFiles(), name, &EmbeddedFile::name);
    return found == embeddedFiles().end() ? std::string_view() : found->bytes;
}

}  // namespace zs
