#include "ui/view_store.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/io/files.h"
#include "ui/stored_file.h"

namespace zs::ui {
namespace {

constexpr int kPathFileVersion = 1;

std::uint64_t hashOfPaths(const ViewKey& key) {
    std::uint64_t hash = 0;
    for (const std::filesystem::path& path : key.paths) hash = hashText(path.string(), hash);
    return hash;
}

std::optional<SavedView> viewOrNotice(const std::filesystem::path& file, Nanos traceStart, std::string& notice) {
    try {
        return loadView(file, traceStart);
    } catch (const Error& error) {
        notice = error.what();
        return std::nullopt;
    }
}

/// It is only a hint, so one that is damaged counts as none.
std::vector<Fingerprint> contentsNamedIn(const std::filesystem::path& pathFile) {
    try {
        const nlohmann::json json = nlohmann::json::parse(readWholeFile(pathFile));
        std::vector<Fingerprint> contents;
        for (const nlohmann::json& each : json.at("contents")) contents.push_back({each.at("size"), each.at("hash")});
        return contents;
    } catch (const std::exception&) {
        return {};
    }
}

}  // namespace

bool ViewKey::isReplacedIn(const FileSet& set) const {
    for (std::size_t index = 0; index < contents.size(); ++index) {
        if (set.contains(paths[index]) && !startsAs(paths[index], contents[index])) return true;
    }
    return false;
}

std::filesystem::path ViewStore::fileOf(std::span<const Fingerprint> contents) const {
    std::uint64_t hash = 0;
    for (const Fingerprint& content : contents) hash = hashNumbers({hash, content.size, content.hash});
    return folder_ / fmt::format("content-{:016x}.json", hash);
}

std::filesystem::path ViewStore::firstVersionFileOf(const ViewKey& key) const {
    return folder_ / fmt::format("{:016x}.json", hashOfPaths(key));
}

std::filesystem::path ViewStore::pathFileOf(const ViewKey& key) const {
    return folder_ / fmt::format("path-{:016x}.json", hashOfPaths(key));
}

ViewKey ViewStore::keyOf(const FileSet& set) const {
    ViewKey key;
    for (const FileSet::File& file : set.files) {
        key.paths.push_back(realPath(inputPath(file.path)));
        const std::optional<Fingerprint> content = fingerprintOf(inputPath(file.path));
        if (!content) return {};
        key.contents.push_back(*content);
    }
    if (!folder_.empty()) key.earlier = contentsNamedIn(pathFileOf(key));
    key.grewFromEarlier = key.earlier != key.contents && std::ranges::equal(key.paths, key.earlier, startsAs);
    return key;
}

ViewStore::Found ViewStore::read(const ViewKey& key, Nanos traceStart) const {
    Found found;
    if (folder_.empty() || key.contents.empty()) return found;
    std::optional<SavedView> view = found.own = viewOrNotice(fileOf(key.contents), traceStart, found.notice);
    if (std::optional<SavedView> first = viewOrNotice(firstVersionFileOf(key), traceStart, found.notice)) {
        if (view) view->join(*first);
        else view = std::move(first);
    }
    if (!view && !key.earlier.empty()) {
        view = viewOrNotice(fileOf(key.earlier), traceStart, found.notice);
        if (view && !key.grewFromEarlier) view->dropMarks();
    }
    found.view = view.value_or(SavedView());
    return found;
}

std::string ViewStore::write(const ViewKey& key, const SavedView& before, const SavedView& now) const {
    std::string notice;
    if (folder_.empty() || key.contents.empty()) return notice;
    const FolderLock lock = lockStored(folder_);
    const std::filesystem::path file = fileOf(key.contents);
    std::optional<SavedView> stored = viewOrNotice(file, 0, notice);
    if (stored) stored->applyChanges(before, now);
    saveView(stored.value_or(now), key.paths, file);
    if (contentsNamedIn(pathFileOf(key)) != key.contents) {
        nlohmann::json json;
        for (const Fingerprint& content : key.contents)
            json["contents"].push_back({{"size", content.size}, {"hash", content.hash}});
        writeStored(pathFileOf(key), kPathFileVersion, std::move(json));
    }
    // Marks of version 1 must not appear on the next trace at this path.
    renameFile(firstVersionFileOf(key), firstVersionFileOf(key).replace_extension(".migrated"));
    return notice;
}

SaveReport convertWithMarks(const FileSet& files, const std::filesystem::path& target, SaveOptions options,
                            const ViewStore& store) {
    std::vector<std::string> notices;
    options.amend = [&](const FileSet& set, Trace& trace) {
        ViewStore::Found found = store.read(store.keyOf(set), trace.bounds.start);
        found.view.takeFileMarks(trace.marks);
        trace.marks = std::move(found.view.marks);
        notices.push_back(found.notice);
    };
    SaveReport report = convertFiles(files, target, options);
    try {
        if (!report.marksLeftOut.empty())
            notices.push_back(store.write(store.keyOf({{{target}}}), {}, {.marks = report.marksLeftOut}));
    } catch (const Error& error) {
        notices.push_back(fmt::format("the marks could not be kept for the output: {}", error.what()));
    }
    std::erase(notices, "");
    for (const std::string& notice : notices) report.problems.adopt({"stored_marks", notice, 1});
    return report;
}

}  // namespace zs::ui
