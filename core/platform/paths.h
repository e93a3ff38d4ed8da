#pragma once

#include <cstdint>
#include <filesystem>
#include <utility>
#include <vector>

// std::filesystem only takes paths apart for us. Its calls that reach a disk fail on Windows beyond 260 characters.
namespace zs {

enum class FileKind : std::uint8_t { Missing, Regular, Folder, Pipe, Device };

struct FileInfo {
    FileKind kind = FileKind::Missing;
    std::uint64_t size = 0;
    std::int64_t modified = 0;  ///< In the system's own unit; only to compare.
    std::filesystem::perms permissions = std::filesystem::perms::all;
    std::pair<std::uint64_t, std::uint64_t> identity;  ///< The same under each of a file's names.

    [[nodiscard]] bool exists() const { return kind != FileKind::Missing; }
    [[nodiscard]] bool isRegular() const { return kind == FileKind::Regular; }
    [[nodiscard]] bool isFolder() const { return kind == FileKind::Folder; }
};

/// Follows links. What cannot be looked at counts as missing.
FileInfo infoOf(const std::filesystem::path& path);
/// Unlike infoOf(), it counts a link that leads nowhere.
bool isNameTaken(const std::filesystem::path& path);
/// The names in it, in no order. Throws SystemError.
std::vector<std::filesystem::path> listFolder(const std::filesystem::path& folder);
bool canWriteIn(const std::filesystem::path& folder);

std::filesystem::path absolutePath(const std::filesystem::path& path);
/// Absolute, and with the links followed in as much of it as exists.
std::filesystem::path realPath(const std::filesystem::path& path);
/// A name under which standard input can be looked at, if it is a file.
std::filesystem::path standardInputPath();

// These three do nothing if they cannot.
void makeFolders(const std::filesystem::path& folder);
void renameFile(const std::filesystem::path& from, const std::filesystem::path& to);
void removeFile(const std::filesystem::path& file);

/// The root if the user has none.
std::filesystem::path homeFolder();
/// The folder for this user's settings; empty if the user has no home.
std::filesystem::path configFolder();
/// For large files that the program keeps for this user; empty if the user has no home.
std::filesystem::path dataFolder();
/// For large temporary files, so on a disk.
std::filesystem::path scratchFolder();
/// The running program's file.
std::filesystem::path programPath();
/// A file that comes with the program, by its path in the project, such as `docs/window.md`: where it is installed,
/// or in the program's build folder. Empty if it is in neither.
std::filesystem::path shippedFile(const std::filesystem::path& name);

}  // namespace zs
