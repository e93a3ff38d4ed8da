#include "core/io/memory.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/io/scratch.h"

namespace zs {
namespace {

/// The number after `label` in a file of the kernel's; with no label, its first.
std::optional<std::uint64_t> figureIn(const std::filesystem::path& file, std::string_view label = {}) {
    std::ifstream in(file);
    for (std::string word; !label.empty() && in >> word && word != label;) {
    }
    std::uint64_t figure = 0;
    return in >> figure ? std::optional(figure) : std::nullopt;
}

}  // namespace

std::uint64_t residentBytes() { return figureIn("/proc/self/status", "RssAnon:").value_or(0) * 1024; }

std::uint64_t availableBytes() {
    std::uint64_t bytes = figureIn("/proc/meminfo", "MemAvailable:").value_or(UINT64_MAX / 4096) * 1024;
    std::string group;
    std::getline(std::ifstream("/proc/self/cgroup"), group);
    if (!group.starts_with("0::/")) return bytes;
    for (std::filesystem::path path = group.substr(4);; path = path.parent_path()) {
        const std::filesystem::path folder = "/sys/fs/cgroup" / path;
        if (const auto limit = figureIn(folder / "memory.max"))
            bytes = std::min(bytes, *limit - std::min(*limit, figureIn(folder / "memory.stat", "anon").value_or(0)));
        if (!path.has_relative_path()) return bytes;
    }
}

std::uint64_t freeSwapBytes() { return figureIn("/proc/meminfo", "SwapFree:").value_or(0) * 1024; }

std::uint64_t mappableBytes() {
    std::uint64_t bytes = UINT64_MAX;
    for (const auto& [resource, label] : {std::pair(RLIMIT_AS, "VmSize:"), std::pair(RLIMIT_DATA, "VmData:")}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
        const std::uint64_t most = limit.rlim_cur;
        bytes = std::min(bytes, most - std::min(most, figureIn("/proc/self/status", label).value_or(0) * 1024));
    }
    return bytes;
}

void requireMemory(std::uint64_t bytes, std::string_view advice) {
    constexpr std::uint64_t kAlwaysThere = std::uint64_t{64} << 20;
    if (bytes <= kAlwaysThere || Scratch::current()) return;
    // Several jobs may ask at once, so none gets it all.
    if (const std::uint64_t available = availableBytes(); bytes > available / 2)
        throw Error(fmt::format("That would take {} of memory, and {} is free. {}", formatBytes(bytes),
                                formatBytes(available), advice));
}

}  // namespace zs
