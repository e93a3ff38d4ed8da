#pragma once

#include <filesystem>

namespace zs {

/// Makes processes take turns at a folder's files. It goes on without the lock where the file system has none, or
/// after ten seconds, so that a stopped process cannot hold up another.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    int descriptor_;
};

}  // namespace zs
