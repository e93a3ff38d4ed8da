#include "core/platform/paths.h"

namespace zs {

std::filesystem::path shippedFile(const std::filesystem::path& name) {
    const std::filesystem::path home = programPath().parent_path();
    for (const std::filesystem::path& root : {home, home.parent_path()}) {
        const std::filesystem::path path = root / "share/zonescope" / name;
        if (infoOf(path).exists()) return realPath(path);
    }
    return {};
}

}  // namespace zs
