#include "core/platform/paths.h"

#include <unistd.h>

#include <cstdlib>

#include "core/platform/posix/variant.h"

namespace zs {

FileInfo posix::infoFrom(const struct stat& status) {
    constexpr std::int64_t kBillion = 1'000'000'000;
    const timespec& modified = modifiedAt(status);
    return {S_ISREG(status.st_mode)    ? FileKind::Regular
            : S_ISDIR(status.st_mode)  ? FileKind::Folder
            : S_ISFIFO(status.st_mode) ? FileKind::Pipe
                                       : FileKind::Device,
            static_cast<std::uint64_t>(status.st_size),
            modified.tv_sec % kBillion * kBillion + modified.tv_nsec,
            static_cast<std::filesystem::perms>(status.st_mode & 0777),
            {status.st_dev, status.st_ino}};
}

FileInfo infoOf(const std::filesystem::path& path) {
    struct stat status{};
    return stat(path.c_str(), &status) == 0 ? posix::infoFrom(status) : FileInfo();
}

bool isNameTaken(const std::filesystem::path& path) {
    struct stat status{};
    return lstat(path.c_str(), &status) == 0;
}

std::vector<std::filesystem::path> listFolder(const std::filesystem::path& folder) {
    std::error_code failed;
    std::vector<std::filesystem::path> names;
    for (std::filesystem::directory_iterator entry(folder, failed), end; !failed && entry != end;
         entry.increment(failed))
        names.push_back(entry->path().filename());
    if (failed) throw SystemError(static_cast<std::errc>(failed.value()));
    return names;
}

bool canWriteIn(const std::filesystem::path& folder) { return access(folder.c_str(), W_OK) == 0; }

std::filesystem::path absolutePath(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::absolute(path, ignored);
}

std::filesystem::path realPath(const std::filesystem::path& path) {
    std::error_code failed;
    const std::filesystem::path real = std::filesystem::weakly_canonical(absolutePath(path), failed);
    return failed ? absolutePath(path) : real;
}

std::filesystem::path standardInputPath() { return "/dev/stdin"; }

void makeFolders(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
}

void renameFile(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code ignored;
    std::filesystem::rename(from, to, ignored);
}

void removeFile(const std::filesystem::path& file) { unlink(file.c_str()); }

std::filesystem::path homeFolder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : "/";
}

namespace {

std::filesystem::path ownFolder(const char* variable, const char* underHome) {
    const char* chosen = std::getenv(variable);
    if (chosen != nullptr && chosen[0] == '/') return std::filesystem::path(chosen) / "zonescope";
    const char* home = std::getenv("HOME");
    if (home == nullptr || home[0] != '/') return {};
    return kSystem == System::Mac ? std::filesystem::path(home) / "Library/Application Support/Zonescope"
                                  : std::filesystem::path(home) / underHome / "zonescope";
}

}  // namespace

std::filesystem::path configFolder() { return ownFolder("XDG_CONFIG_HOME", ".config"); }

std::filesystem::path dataFolder() { return ownFolder("XDG_DATA_HOME", ".local/share"); }

std::filesystem::path scratchFolder() {
    const char* folder = std::getenv("TMPDIR");
    return folder != nullptr ? folder : "/var/tmp";  // /tmp may be in memory
}

}  // namespace zs
