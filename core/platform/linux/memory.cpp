#include "core/platform/linux/memory.h"

#include <absl/strings/str_split.h>
#include <sys/mman.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <optional>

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

std::uint64_t leftOf(std::uint64_t limit, std::uint64_t used) { return limit - std::min(limit, used); }

bool listsMemory(const std::string& list) { return ("," + list + ",").find(",memory,") != std::string::npos; }

struct ControlGroup {
    bool isVersion1 = false;
    std::filesystem::path mount;
    std::filesystem::path path;  ///< Below the mount.
};

/// The one that limits this process's memory. Where both versions are mounted, it is in version 1 if that has one.
std::optional<ControlGroup> memoryGroup(const std::filesystem::path& root) {
    ControlGroup group;
    std::ifstream groups(root / "proc/self/cgroup");
    for (std::string line; !group.isVersion1 && std::getline(groups, line);) {
        const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
        if (fields.size() == 3 && (fields[1].empty() || listsMemory(fields[1])))
            group = {.isVersion1 = !fields[1].empty(), .path = fields[2]};
    }
    std::ifstream mounts(root / "proc/self/mountinfo");
    for (std::string line; std::getline(mounts, line);) {
        if (line.find(group.isVersion1 ? " - cgroup " : " - cgroup2 ") == std::string::npos) continue;
        const std::vector<std::string> fields = absl::StrSplit(line, ' ');
        if (fields.size() < 5 || (group.isVersion1 && !listsMemory(fields.back()))) continue;
        // A container sees only its own group, at the top of the mount.
        group.mount = root / std::filesystem::path(fields[4]).relative_path();
        group.path = group.path.lexically_relative(fields[3]);
        if (group.path.string().starts_with("..")) group.path.clear();
        return group;
    }
    return std::nullopt;
}

/// The pages of files do not count as used, since the system can drop them.
void applyLimits(const std::filesystem::path& folder, bool isVersion1, MemoryRoom& room) {
    const auto stat = [&](std::string_view label) { return figureIn(folder / "memory.stat", label); };
    // The hierarchical limits include those of groups above the mount.
    auto limit = isVersion1 ? stat("hierarchical_memory_limit") : figureIn(folder / "memory.max");
    if (!limit && isVersion1) limit = figureIn(folder / "memory.limit_in_bytes");
    const auto used = [&] {
        return stat(isVersion1 ? "total_rss" : "anon").value_or(0) +
               stat(isVersion1 ? "total_shmem" : "shmem").value_or(0);
    };
    if (limit) room.ram = std::min(room.ram, leftOf(*limit, used()));
    if (room.swap == 0) return;
    if (!isVersion1) {
        if (const auto most = figureIn(folder / "memory.swap.max"))
            room.swap = std::min(room.swap, leftOf(*most, figureIn(folder / "memory.swap.current").value_or(0)));
    } else if (const auto withSwap = stat("hierarchical_memsw_limit")) {
        room.swap = std::min(room.swap, leftOf(*withSwap, used() + stat("total_swap").value_or(0) + room.ram));
    }
}

}  // namespace

std::uint64_t residentBytes() { return figureIn("/proc/self/status", "RssAnon:").value_or(0) * 1024; }

MemoryRoom memoryRoom() { return memoryRoomUnder("/"); }

MemoryRoom memoryRoomUnder(const std::filesystem::path& root) {
    MemoryRoom room{figureIn(root / "proc/meminfo", "MemAvailable:").value_or(UINT64_MAX / 4096) * 1024,
                    figureIn(root / "proc/meminfo", "SwapFree:").value_or(0) * 1024};
    const std::optional<ControlGroup> group = memoryGroup(root);
    if (!group) return room;
    for (std::filesystem::path path = group->path;; path = path.parent_path()) {
        applyLimits(group->mount / path, group->isVersion1, room);
        if (!path.has_relative_path()) return room;
    }
}

void returnFreedMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

std::uint64_t mappableBytes() {
    std::uint64_t bytes = UINT64_MAX;
    for (const auto& [resource, label] : {std::pair(RLIMIT_AS, "VmSize:"), std::pair(RLIMIT_DATA, "VmData:")}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
        bytes = std::min(bytes, leftOf(limit.rlim_cur, figureIn("/proc/self/status", label).value_or(0) * 1024));
    }
    return bytes;
}

void* allocateInHugePages(std::size_t size) {
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    size = (size + kHugePage - 1) / kHugePage * kHugePage;
    void* const bytes = std::aligned_alloc(kHugePage, size);
    if (bytes != nullptr) madvise(bytes, size, MADV_HUGEPAGE);
    return bytes;
}

}  // namespace zs
