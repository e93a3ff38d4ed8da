#include "core/platform/paths.h"

#include <memory>

#include "core/platform/windows/win32.h"

namespace zs {
namespace {

std::filesystem::path folderNamedBy(const wchar_t* variable) {
    return win32::textFrom([&](wchar_t* out, DWORD room) { return GetEnvironmentVariableW(variable, out, room); });
}

}  // namespace

FileInfo infoOf(const std::filesystem::path& path) {
    // Opening a named pipe would use up its one connection.
    if (win32::longPath(path).starts_with(LR"(\\.\pipe\)")) return {.kind = FileKind::Pipe};
    const File file = win32::open(path, FILE_READ_ATTRIBUTES);
    return file ? file.info() : FileInfo();
}

bool isNameTaken(const std::filesystem::path& path) {
    return GetFileAttributesW(win32::longPath(path).c_str()) != INVALID_FILE_ATTRIBUTES;
}

std::vector<std::filesystem::path> listFolder(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> names;
    WIN32_FIND_DATAW entry{};
    HANDLE search = FindFirstFileW(win32::longPath(folder / "*").c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_NOT_FOUND) return names;  // an empty drive
    win32::require(search != INVALID_HANDLE_VALUE);
    const std::unique_ptr<void, decltype(&FindClose)> closes(search, FindClose);
    for (bool more = true; more; more = FindNextFileW(search, &entry) != FALSE) {
        if (const std::wstring_view name = entry.cFileName; name != L"." && name != L"..") names.emplace_back(name);
    }
    win32::require(GetLastError() == ERROR_NO_MORE_FILES);
    return names;
}

bool canWriteIn(const std::filesystem::path& folder) { return static_cast<bool>(win32::open(folder, FILE_ADD_FILE)); }

std::filesystem::path absolutePath(const std::filesystem::path& path) {
    return win32::textFrom(
        [&](wchar_t* out, DWORD room) { return GetFullPathNameW(path.c_str(), room, out, nullptr); });
}

std::filesystem::path realPath(const std::filesystem::path& path) {
    const File file = infoOf(path).kind != FileKind::Pipe ? win32::open(path, FILE_READ_ATTRIBUTES) : File();
    const std::filesystem::path real = file ? win32::pathOf(win32::handleOf(file)) : "";
    return real.empty() ? absolutePath(path) : real;
}

std::filesystem::path standardInputPath() { return win32::pathOf(GetStdHandle(STD_INPUT_HANDLE)); }

void makeFolders(const std::filesystem::path& folder) {
    const std::filesystem::path full = absolutePath(folder);
    if (infoOf(full).exists() || !full.has_relative_path()) return;
    makeFolders(full.parent_path());
    CreateDirectoryW(win32::longPath(full).c_str(), nullptr);
}

void renameFile(const std::filesystem::path& from, const std::filesystem::path& to) {
    MoveFileExW(win32::longPath(from).c_str(), win32::longPath(to).c_str(), MOVEFILE_REPLACE_EXISTING);
}

void removeFile(const std::filesystem::path& file) { DeleteFileW(win32::longPath(file).c_str()); }

std::filesystem::path homeFolder() {
    const std::filesystem::path home = folderNamedBy(L"USERPROFILE");
    return home.empty() ? "\\" : home;
}

std::filesystem::path configFolder() {
    const std::filesystem::path roaming = folderNamedBy(L"APPDATA");
    return roaming.empty() ? roaming : roaming / "Zonescope";
}

std::filesystem::path dataFolder() {
    const std::filesystem::path local = folderNamedBy(L"LOCALAPPDATA");
    return local.empty() ? local : local / "Zonescope";
}

std::filesystem::path scratchFolder() {
    return win32::textFrom([](wchar_t* out, DWORD room) { return GetTempPathW(room, out); });
}

std::filesystem::path programPath() {
    std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return realPath(path);
}

}  // namespace zs
