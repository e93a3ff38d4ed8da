#include "core/live/capture_files.h"

#include <fmt/core.h>

#include "core/base/numbers.h"
#include "core/platform/paths.h"

namespace zs::live {

std::filesystem::path captureFolder() {
    return dataFolder().empty() ? scratchFolder() / "zonescope-captures" : dataFolder() / "captures";
}

std::filesystem::path numberedFile(const std::filesystem::path& stem, std::string_view rest) {
    const std::string prefix = stem.filename().string() + "-";
    const std::filesystem::path folder = absolutePath(stem).parent_path();
    std::uint64_t last = 0;
    for (const std::filesystem::path& entry :
         infoOf(folder).isFolder() ? listFolder(folder) : std::vector<std::filesystem::path>()) {
        const std::string name = entry.filename().string();
        if (!name.starts_with(prefix)) continue;
        const std::string_view after = std::string_view(name).substr(prefix.size());
        last = std::max<std::uint64_t>(
            last, parseWhole<std::uint32_t>(after.substr(0, after.find_first_of("-."))).value_or(0));
    }
    return stem.parent_path() / fmt::format("{}{:03}{}.zscope", prefix, last + 1, rest);
}

}  // namespace zs::live
