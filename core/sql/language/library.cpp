#include "core/sql/language/library.h"

#include <absl/strings/str_replace.h>

#include <set>

#include "core/base/embedded.h"
#include "core/base/error.h"
#include "core/io/files.h"
#include "core/platform/file.h"

namespace zs::sql {
namespace {

constexpr std::string_view kBuiltIn = "core/sql/modules/";

std::string pathOf(const std::string& module) { return absl::StrReplaceAll(module, {{".", "/"}}); }

void addModulesIn(const std::filesystem::path& folder, const std::string& prefix, std::set<std::string>& modules) {
    constexpr std::ptrdiff_t kDeepest = 8;  // links may lead in a circle
    if (!infoOf(folder).isFolder() || std::ranges::count(prefix, '.') > kDeepest) return;
    for (const std::filesystem::path& entry : listFolder(folder)) {
        if (entry.extension() == ".sql" && !entry.string().starts_with('.'))
            modules.insert(prefix + entry.stem().string());
        else if (!entry.has_extension()) addModulesIn(folder / entry, prefix + entry.string() + ".", modules);
    }
}

}  // namespace

Library::Library(std::vector<std::filesystem::path> folders) : folders_(std::move(folders)) {
    for (std::filesystem::path& folder : folders_) {
        if (!infoOf(folder).isFolder()) throw Error("there is no folder of SQL modules at " + folder.string());
        if (const auto inner = folder / "src/trace_processor/perfetto_sql/stdlib"; infoOf(inner).isFolder())
            folder = inner;
    }
}

std::optional<std::string> Library::textOf(const std::string& module) const {
    for (const std::filesystem::path& folder : folders_) {
        if (const auto file = folder / (pathOf(module) + ".sql"); infoOf(file).isRegular()) return readWholeFile(file);
    }
    const std::string_view own = embeddedFile(std::string(kBuiltIn) + module + ".sql");
    return own.empty() ? std::nullopt : std::optional(std::string(own));
}

std::vector<std::string> Library::modulesUnder(const std::string& prefix) const {
    std::set<std::string> modules;
    for (const std::filesystem::path& folder : folders_) addModulesIn(folder / pathOf(prefix), prefix, modules);
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (file.name.starts_with(std::string(kBuiltIn) + prefix))
            modules.emplace(file.name.substr(kBuiltIn.size(), file.name.rfind('.') - kBuiltIn.size()));
    }
    return {modules.begin(), modules.end()};
}

}  // namespace zs::sql
