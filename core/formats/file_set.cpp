#include "core/formats/file_set.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/builder/merge.h"
#include "core/io/files.h"
#include "core/platform/paths.h"
#include "core/platform/system.h"

namespace zs {

FileSet FileSet::of(std::span<const std::string> paths) {
    FileSet set;
    for (const std::string& path : paths) set.files.push_back({path});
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
    return std::ranges::any_of(files, [&](const File& file) { return isInput(path, file.path); });
}

std::filesystem::perms FileSet::permissions() const {
    std::filesystem::perms most = std::filesystem::perms::all;
    for (const File& file : files) most &= permissionsAfter(file.path);
    return most;
}

std::vector<std::filesystem::path> filesIn(const std::filesystem::path& folder) try {
    std::vector<std::filesystem::path> entries = listFolder(folder);
    for (std::filesystem::path& entry : entries) entry = folder / entry;
    std::ranges::sort(entries);
    return entries;
} catch (const SystemError& error) {
    throw Error(fmt::format("cannot read {}: {}", folder.string(), error.what()));
}

Trace loadFileSet(const FileSet& set, const LoadOptions& options, const AmendTrace& amend) {
    if (set.files.size() == 1) {
        Trace only = loadTraceFile(set.files[0].path, options);
        if (amend) amend(set, only);
        return only;
    }
    TraceMerger merger;
    std::optional<Nanos> firstAnchor;
    std::vector<TimeRange> spans;
    for (std::size_t index = 0; index < set.files.size(); ++index) {
        const Trace part = loadFileSet({{set.files[index]}}, options, amend);
        const Nanos anchor = set.alignment == Alignment::Start ? part.bounds.start : -part.info.clockBase;
        const Nanos aligned = std::clamp(firstAnchor.value_or(anchor) - anchor, -kTimeLimit - 1, kTimeLimit + 1);
        const Nanos shift = aligned + set.files[index].offset;
        if (!part.empty()) firstAnchor = firstAnchor.value_or(anchor);
        merger.add(part, shift, set.label(index), options.stop);
        if (!part.empty()) spans.push_back({part.bounds.start + shift, part.bounds.end + shift});
    }
    Trace trace = merger.finish(options.stop);
    // Files that follow each other closely are the parts of one run. A wider gap would hide them all.
    std::ranges::sort(spans, {}, &TimeRange::start);
    for (std::size_t index = 1; index < spans.size(); ++index) {
        if ((spans[index].start - spans[index - 1].end) / 10 >
            std::max(spans[index].length(), spans[index - 1].length()))
            trace.problems.report(kApartInTime, std::nullopt);
        spans[index].end = std::max(spans[index].end, spans[index - 1].end);
    }
    if (amend) amend(set, trace);
    return trace;
}

}  // namespace zs
