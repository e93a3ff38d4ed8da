#include "ui/stored_file.h"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/io/files.h"

namespace zs::ui {

void readStored(const std::filesystem::path& file, int version, std::string_view what,
                const std::function<void(const nlohmann::json&)>& read) {
    std::ifstream stream(file);
    if (!stream) return;
    std::string cause = "were written by a newer Zonescope";
    try {
        const nlohmann::json json = nlohmann::json::parse(stream);
        if (json.at("version").get<int>() <= version) return read(json);
    } catch (const std::exception&) {
        cause = "are damaged";
    }
    std::error_code ignored;
    std::string aside = file.string() + ".unread";
    for (int number = 2; std::filesystem::exists(aside, ignored); ++number)
        aside = fmt::format("{}.unread{}", file.string(), number);
    std::filesystem::rename(file, aside, ignored);
    throw Error(fmt::format("the {} {}, so the defaults are in use; the file is kept as {}", what, cause, aside));
}

void writeStored(const std::filesystem::path& file, int version, nlohmann::json contents) {
    contents["version"] = version;
    writeFileAtomically(file, contents.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

FolderLock lockStored(const std::filesystem::path& folder) {
    std::error_code ignored;  // writing the file reports it
    std::filesystem::create_directories(folder, ignored);
    return FolderLock(folder);
}

}  // namespace zs::ui
