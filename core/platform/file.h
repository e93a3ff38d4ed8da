#pragma once

#include <span>
#include <stop_token>
#include <string_view>

#include "core/platform/paths.h"
#include "core/platform/system.h"

namespace zs {

/// An open file, pipe or device. Others may go on reading, replacing and deleting it. Failures are SystemErrors.
class File {
public:
    using Handle = std::intptr_t;
    static constexpr Handle kNone = -1;

    File() = default;
    explicit File(Handle handle) : handle_(handle) {}
    File(File&& other) noexcept : handle_(std::exchange(other.handle_, kNone)) {}
    File& operator=(File&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~File();

    /// It does not wait for a pipe's writer.
    static File toRead(const std::filesystem::path& path);
    static File standardInput();
    /// For a device or a pipe; a regular file is written as a NewFile.
    static File toWrite(const std::filesystem::path& path);
    /// To read and write. It is gone once it is closed, or the program is killed.
    static File scratch(const std::filesystem::path& folder);

    explicit operator bool() const { return handle_ != kNone; }
    [[nodiscard]] Handle handle() const { return handle_; }
    [[nodiscard]] FileInfo info() const;

    /// At least one byte, or none at the end. Throws Cancelled when asked to stop, even while a pipe is silent.
    std::size_t read(std::span<char> out, const std::stop_token& stop = {}) const;
    /// From a regular file, which gives less than was asked for only at its end.
    std::size_t readAt(std::uint64_t offset, std::span<char> out) const;
    void write(std::string_view bytes) const;
    /// Until what was written would outlast a power cut.
    void sync() const;

    /// Claims room on the disk, and grows the file if it must.
    void reserve(std::uint64_t offset, std::uint64_t size) const;
    /// Gives that room back, where the system can.
    void discard(std::uint64_t offset, std::uint64_t size) const noexcept;

private:
    static constexpr std::size_t kMostAtOnce = std::size_t{1} << 30;  // Windows and macOS count in 32 bits

    Handle handle_ = kNone;
};

/// A file that is to become `target`. Until publish(), a failure or a kill leaves the folder as it was.
class NewFile {
public:
    /// It gets the permissions of the file that it will replace; or else the system's usual ones, within `most`.
    NewFile(std::filesystem::path target, std::filesystem::perms most);
    NewFile(const NewFile&) = delete;
    NewFile& operator=(const NewFile&) = delete;
    ~NewFile();

    [[nodiscard]] const File& file() const { return file_; }
    /// Gives it its name, in one step. It stays open, and whoever has the earlier file open or mapped keeps that one.
    void publish();

private:
    std::filesystem::path target_;
    std::filesystem::path temporary_;  // its name meanwhile, if it needs one
    File file_;
    bool isNamed_ = false;  // whether `temporary_` exists
};

/// Makes processes take turns at a folder's files. It goes on without the lock where the file system has none, or
/// after ten seconds, so that a stopped process cannot hold up another.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    File held_;
};

}  // namespace zs
