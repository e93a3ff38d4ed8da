#include <atomic>
#include <cstring>

#include "core/platform/windows/win32.h"

namespace zs {

using win32::handleOf;
using win32::require;

namespace {

std::filesystem::path temporaryNameIn(const std::filesystem::path& folder) {
    static std::atomic<unsigned> serial = 0;
    return folder / (".zonescope-" + std::to_string(GetCurrentProcessId()) + "-" + std::to_string(serial++) + ".tmp");
}

/// Windows then deletes it when its last handle closes, also after a kill.
bool setDoomed(const File& file, bool isDoomed) {
    FILE_DISPOSITION_INFO fate{static_cast<BOOLEAN>(isDoomed)};
    return SetFileInformationByHandle(handleOf(file), FileDispositionInfo, &fate, sizeof fate) != FALSE;
}

enum class Rename : std::uint8_t {
    Replacing = 1,
    ReplacingOpen = 3,  ///< Also a file that is open. It needs NTFS.
};

bool rename(const File& file, const std::filesystem::path& to, Rename how) {
    constexpr auto kWithFlags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);  // FileRenameInfoEx
    const std::wstring name = win32::longPath(to);
    const auto nameBytes = static_cast<DWORD>(name.size() * sizeof(wchar_t));
    std::vector<char> bytes(sizeof(FILE_RENAME_INFO) + nameBytes);
    bytes[0] = static_cast<char>(how);  // the first field is a flag, or a set of them
    std::memcpy(&bytes[offsetof(FILE_RENAME_INFO, FileNameLength)], &nameBytes, sizeof nameBytes);
    std::memcpy(&bytes[offsetof(FILE_RENAME_INFO, FileName)], name.data(), nameBytes);
    return SetFileInformationByHandle(handleOf(file), how == Rename::Replacing ? FileRenameInfo : kWithFlags,
                                      bytes.data(), static_cast<DWORD>(bytes.size())) != FALSE;
}

/// A file that is mapped or read-only cannot be replaced, but it can be moved aside, to go when it is closed.
void replaceInTwoSteps(const File& file, const std::filesystem::path& target) {
    const File old = win32::open(target, DELETE);
    const std::filesystem::path aside = temporaryNameIn(target.parent_path());
    require(old && rename(old, aside, Rename::Replacing));
    if (!rename(file, target, Rename::Replacing)) {
        const DWORD cause = GetLastError();
        rename(old, target, Rename::Replacing);
        win32::fail(cause);
    }
    if (old.info().permissions != std::filesystem::perms::all)
        SetFileAttributesW(win32::longPath(target).c_str(), FILE_ATTRIBUTE_READONLY);
    SetFileAttributesW(win32::longPath(aside).c_str(), FILE_ATTRIBUTE_HIDDEN);
    win32::open(aside, DELETE, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE);
}

/// Who may do what with it; empty if there is no such file, or its file system keeps no rights.
std::vector<char> rightsTo(const std::filesystem::path& path) {
    const File file = win32::open(path, READ_CONTROL);
    DWORD size = 0;
    if (file) GetKernelObjectSecurity(handleOf(file), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> rights(size);
    if (size > 0 &&
        GetKernelObjectSecurity(handleOf(file), DACL_SECURITY_INFORMATION, rights.data(), size, &size) == FALSE)
        rights.clear();
    return rights;
}

}  // namespace

File File::scratch(const std::filesystem::path& folder) {
    File file = win32::open(temporaryNameIn(folder), GENERIC_READ | GENERIC_WRITE, CREATE_ALWAYS,
                            FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    require(static_cast<bool>(file));
    return file;
}

// On Windows it is the folder that says who may read a new file.
NewFile::NewFile(std::filesystem::path target, std::filesystem::perms /*most*/)
    : target_(std::move(target)), temporary_(temporaryNameIn(target_.parent_path())) {
    // It would be refused only at the end, after all the work. A colon would name a hidden stream of another file.
    if (target_.filename().native().find_first_of(LR"(<>:"|?*)") != std::wstring::npos)
        throw SystemError(std::errc::invalid_argument, R"(a file's name cannot hold < > : " | ? or *)");
    std::vector<char> rights = rightsTo(target_);
    SECURITY_ATTRIBUTES security{sizeof security, rights.empty() ? nullptr : rights.data(), FALSE};
    file_ = win32::open(temporary_, GENERIC_WRITE | DELETE, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, &security);
    require(static_cast<bool>(file_));
    isNamed_ = true;
    setDoomed(file_, true);
}

NewFile::~NewFile() {
    if (isNamed_) setDoomed(file_, true);
}

void NewFile::publish() {
    require(setDoomed(file_, false));
    if (!rename(file_, target_, Rename::ReplacingOpen) && !rename(file_, target_, Rename::Replacing)) {
        const DWORD cause = GetLastError();
        if (!infoOf(target_).isRegular()) win32::fail(cause);
        replaceInTwoSteps(file_, target_);
    }
    isNamed_ = false;
    // Most programs cannot open a file while somebody holds the right to delete it.
    if (File appending = win32::open(target_, FILE_APPEND_DATA | FILE_READ_ATTRIBUTES | SYNCHRONIZE))
        file_ = std::move(appending);
}

}  // namespace zs
