#include "core/formats/file_set.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/io/files.h"
#include "core/platform/paths.h"

namespace zs {

FileSet FileSet::of(std::span<const std::string> paths) {
    FileSet set;
    for (const std::filesystem::path path : paths)
        set.files.push_back({path.has_filename() ? path : path.parent_path()});
    return set;
}

std::string FileSet::label(std::size_t index) const {
    const std::filesystem::path& path = files[index].path;
    const auto withFolder = [](const std::filesystem::path& each) {
        return each.parent_path().filename() / each.filename();
    };
    const auto isUnique = [&](auto end) {
        return std::ranges::count_if(files, [&](const File& file) { return end(file.path) == end(path); }) == 1;
    };
    std::string text = path == "-" ? "standard input"
                       : isUnique([](const std::filesystem::path& each) { return each.filename(); })
                           ? path.filename().string()
                       : isUnique(withFolder) ? withFolder(path).generic_string()
                                              : fmt::format("{} #{}", path.filename().string(), index + 1);
    repairUtf8(text);
    return text;
}

std::string FileSet::title() const {
    return files.size() == 1 ? label(0) : fmt::format("{} and {} more", label(0), files.size() - 1);
}

bool FileSet::contains(const std::filesystem::path& path) const {
    return std::ranges::any_of(files, [&](const File& file) {
        const bool isUnder =
            infoOf(file.path).isFolder() && infoOf(path).exists() &&
            !realPath(path).lexically_relative(realPath(file.path)).generic_string().starts_with("../");
        return isUnder || isInput(path, file.path);
    });
}

std::filesystem::perms FileSet::permissions() const {
    std::filesystem::perms most = std::filesystem::perms::all;
    for (const File& file : files) {
        // Some of a folder's files may be private although it is not.
        most &= infoOf(file.path).isFolder() ? std::filesystem::perms::owner_all : permissionsAfter(file.path);
    }
    return most;
}

Trace loadFileSet(const FileSet& set, const LoadOptions& options, const AmendTrace& amend) {
    if (set.files.size() == 1) {
        Trace only = loadTraceFile(set.files[0].path, options);
        if (amend) amend(set, only);
        return only;
    }
    OneTimeline timeline;
    for (std::size_t index = 0; index < set.files.size(); ++index)
        timeline.add(loadFileSet({{set.files[index]}}, options, amend), set.label(index), set.alignment,
                     set.files[index].offset, options.stop);
    Trace trace = timeline.finish(options.stop);
    if (amend) amend(set, trace);
    return trace;
}

}  // namespace zs
