#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "core/platform/file.h"

// The JSON files that the program keeps for the user. Each has a version.
namespace zs::ui {

/// Calls `read` unless there is no file. One that is damaged or newer than `version` is set aside, and Error says so
/// of `what`, a plural.
void readStored(const std::filesystem::path& file, int version, std::string_view what,
                const std::function<void(const nlohmann::json&)>& read);
/// Atomic. Throws Error.
void writeStored(const std::filesystem::path& file, int version, nlohmann::json contents);
/// Makes the folder. Hold it from reading a file there until writing it again, since another window may do the same.
FolderLock lockStored(const std::filesystem::path& folder);

/// Does to `stored` what was done to get from `before` to `now`. What only `stored` has stays, and comes last.
template <class T>
void applyListChanges(std::vector<T>& stored, const std::vector<T>& before, const std::vector<T>& now) {
    const auto has = [](const std::vector<T>& list, const T& item) { return std::ranges::count(list, item) > 0; };
    if (before == now) return;
    std::vector<T> merged = now;
    std::erase_if(merged, [&](const T& item) { return has(before, item) && !has(stored, item); });
    for (const T& item : stored) {
        if (!has(before, item) && !has(now, item)) merged.push_back(item);
    }
    stored = std::move(merged);
}

}  // namespace zs::ui
