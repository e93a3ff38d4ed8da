#include "ui/stored_file.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/io/files.h"

namespace zs::ui {

void readStored(const std::filesystem::path& file, int version, std::string_view what,
                const std::function<void(const nlohmann::json&)>& read) {
    if (!infoOf(file).exists()) return;
    std::string cause = "were written by a newer Zonescope";
    std::optional<std::string> text;
    try {
        text = readWholeFile(file);
        const nlohmann::json json = nlohmann::json::parse(*text);
        if (json.at("version").get<int>() <= version) return read(json);
    } catch (const std::exception&) {
        cause = text ? "are damaged" : "cannot be read";
    }
    std::string aside = file.string() + ".unread";
    for (int number = 2; isNameTaken(aside); ++number) aside = fmt::format("{}.unread{}", file.string(), number);
    renameFile(file, aside);
    throw Error(fmt::format("the {} {}, so the defaults are in use; the file is kept as {}", what, cause, aside));
}

void writeStored(const std::filesystem::path& file, int version, nlohmann::json contents) {
    contents["version"] = version;
    writeFileAtomically(file, contents.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

FolderLock lockStored(const std::filesystem::path& folder) {
    makeFolders(folder);  // if it cannot, writing the file says so
    return FolderLock(folder);
}

}  // namespace zs::ui
