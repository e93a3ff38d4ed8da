#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "core/platform/paths.h"

namespace zs {

/// All of an OutputFile at once.
void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes,
                         std::filesystem::perms most = std::filesystem::perms::all);

/// Throws Error with the file's name and the cause.
std::string readWholeFile(const std::filesystem::path& path);

/// A name under which an input can be looked at; for `-`, that of standard input.
std::filesystem::path inputPath(const std::filesystem::path& input);
/// Whether `output` is the file `input`, under any name. An input of `-` is standard input.
bool isInput(const std::filesystem::path& output, const std::filesystem::path& input);
/// All permissions, less those of the group and of others if they may not read the file `input`.
std::filesystem::perms permissionsAfter(const std::filesystem::path& input);
/// Whether it exists, and nobody has the right to write it.
bool isReadOnly(const std::filesystem::path& file);

}  // namespace zs
