#pragma once

#include <windows.h>

#include <bit>
#include <string>

#include "core/platform/file.h"

// Helpers for the files of this folder.
namespace zs::win32 {

std::string narrow(std::wstring_view text);
std::wstring wide(std::string_view text);

std::string errorText(DWORD code);
[[noreturn]] void fail(DWORD code);
inline void require(bool succeeded) {
    if (!succeeded) fail(GetLastError());
}

/// Calls one of the many functions that fill a buffer, or return the size that they need. Empty if it fails.
template <class Fill>
std::wstring textFrom(Fill fill) {
    std::wstring text(fill(nullptr, 0), L'\0');
    const DWORD length = text.empty() ? 0 : fill(text.data(), static_cast<DWORD>(text.size()));
    text.resize(length < text.size() ? length : 0);
    return text;
}

/// Absolute and behind `\\?\`, the form that has no limit of 260 characters.
std::wstring longPath(const std::filesystem::path& path);
/// The path that an open file has now, in the form that users know. Empty for a pipe or a device.
std::filesystem::path pathOf(HANDLE file);

inline HANDLE handleOf(const File& file) { return std::bit_cast<HANDLE>(file.handle()); }
inline File owned(HANDLE handle) { return handle != nullptr ? File(std::bit_cast<File::Handle>(handle)) : File(); }
/// It shuts nobody out. None if it fails, with the cause in GetLastError().
File open(const std::filesystem::path& path, DWORD access, DWORD disposition = OPEN_EXISTING,
          DWORD flags = FILE_FLAG_BACKUP_SEMANTICS, SECURITY_ATTRIBUTES* security = nullptr);

}  // namespace zs::win32
