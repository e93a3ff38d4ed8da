#include "core/platform/file.h"

#include <algorithm>
#include <atomic>

#include "core/platform/windows/win32.h"

namespace zs {

using win32::handleOf;
using win32::require;

namespace {

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

/// Windows opens a folder as it does a file, and would refuse only the first read, with no telling cause.
File openFile(const std::filesystem::path& path, DWORD access) {
    File file = win32::open(path, access);
    require(static_cast<bool>(file));
    if (file.info().isFolder()) throw SystemError(std::errc::is_a_directory);
    return file;
}

}  // namespace

File::~File() {
    if (*this) CloseHandle(handleOf(*this));
}

File File::toRead(const std::filesystem::path& path) { return openFile(path, GENERIC_READ); }

File File::toWrite(const std::filesystem::path& path) { return openFile(path, GENERIC_WRITE); }

File File::standardInput() {
    HANDLE copy = nullptr;
    require(DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(), &copy, 0, FALSE,
                            DUPLICATE_SAME_ACCESS) != FALSE);
    return win32::owned(copy);
}

FileInfo File::info() const {
    using enum std::filesystem::perms;
    const DWORD type = GetFileType(handleOf(*this));
    BY_HANDLE_FILE_INFORMATION facts{};
    if (type != FILE_TYPE_DISK || GetFileInformationByHandle(handleOf(*this), &facts) == FALSE)
        return {.kind = type == FILE_TYPE_PIPE ? FileKind::Pipe : FileKind::Device};
    return {
        (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::Folder : FileKind::Regular,
        joined(facts.nFileSizeHigh, facts.nFileSizeLow),
        static_cast<std::int64_t>(joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime)),
        (facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0 ? owner_read | group_read | others_read : all,
        {facts.dwVolumeSerialNumber, joined(facts.nFileIndexHigh, facts.nFileIndexLow)}};
}

std::size_t File::read(std::span<char> out, const std::stop_token& stop) const {
    std::atomic<bool> isReading = false;
    const std::stop_callback interrupt(stop, [&] {
        // Again and again, since the read may be about to begin.
        for (int tries = 0; tries < 100 && isReading && CancelIoEx(handleOf(*this), nullptr) == FALSE; ++tries)
            Sleep(1);
    });
    DWORD count = 0;
    DWORD cause = ERROR_SUCCESS;
    // A pipe also passes on a write of no bytes, which is not its end.
    for (bool more = true; more && count == 0;
         more = cause == ERROR_SUCCESS && GetFileType(handleOf(*this)) == FILE_TYPE_PIPE) {
        isReading = true;
        const auto size = static_cast<DWORD>(std::min(out.size(), kMostAtOnce));
        if (!stop.stop_requested() && ReadFile(handleOf(*this), out.data(), size, &count, nullptr) == FALSE)
            cause = GetLastError();
        isReading = false;
        throwIfStopped(stop);
    }
    if (cause != ERROR_SUCCESS && cause != ERROR_BROKEN_PIPE && cause != ERROR_HANDLE_EOF) win32::fail(cause);
    return count;
}

std::size_t File::readAt(std::uint64_t offset, std::span<char> out) const {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    DWORD count = 0;
    require(ReadFile(handleOf(*this), out.data(), static_cast<DWORD>(out.size()), &count, &place) != FALSE ||
            GetLastError() == ERROR_HANDLE_EOF);
    return count;
}

void File::write(std::string_view bytes) const {
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
        const auto size = static_cast<DWORD>(std::min(bytes.size(), kMostAtOnce));
        require(WriteFile(handleOf(*this), bytes.data(), size, &count, nullptr) != FALSE);
    }
}

void File::sync() const { require(FlushFileBuffers(handleOf(*this)) != FALSE); }

void File::reserve(std::uint64_t offset, std::uint64_t size) const {
    // A mapping grows its file and claims the room, and never cuts what another thread has added.
    const std::uint64_t end = offset + size;
    const File section = win32::owned(CreateFileMappingW(
        handleOf(*this), nullptr, PAGE_READWRITE, static_cast<DWORD>(end >> 32), static_cast<DWORD>(end), nullptr));
    require(static_cast<bool>(section));
}

// Only a sparse file can give room back, and such a file cannot claim any.
void File::discard(std::uint64_t /*offset*/, std::uint64_t /*size*/) const noexcept {}

// A folder cannot be locked, so a mutex is named after it.
FolderLock::FolderLock(const std::filesystem::path& folder) {
    const auto [volume, index] = infoOf(folder).identity;
    const std::string name = "Zonescope-" + std::to_string(volume) + "-" + std::to_string(index);
    held_ = win32::owned(CreateMutexA(nullptr, FALSE, name.c_str()));
    if (held_) WaitForSingleObject(handleOf(held_), 10'000);
}

FolderLock::~FolderLock() {
    if (held_) ReleaseMutex(handleOf(held_));
}

}  // namespace zs
