#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>

// The JSON files that the program keeps for the user. Each has a version.
namespace zs::ui {

/// Calls `read` unless there is no file. One that is damaged or newer than `version` is set aside, and Error says so
/// of `what`, a plural.
void readStored(const std::filesystem::path& file, int version, std::string_view what,
                const std::function<void(const nlohmann::json&)>& read);
/// Atomic. Throws Error.
void writeStored(const std::filesystem::path& file, int version, nlohmann::json contents);

}  // namespace zs::ui
