#include "core/platform/linux/memory.h"

#include <map>

#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

constexpr std::uint64_t kMiB = 1 << 20;

/// The RAM and swap, in MiB, that are left on a machine with 8 GiB and 2 GiB free and these files.
std::pair<std::uint64_t, std::uint64_t> roomWith(const std::map<std::string, std::string>& files) {
    const TempFolder root;
    for (const auto& [name, text] : files) {
        std::filesystem::create_directories((root.path / name).parent_path());
        root.write(name, text);
    }
    root.write("proc/meminfo", "MemTotal: 16777216 kB\nMemAvailable: 8388608 kB\nSwapFree: 2097152 kB\n");
    const MemoryRoom room = memoryRoomUnder(root.path);
    return {room.ram / kMiB, room.swap / kMiB};
}

std::string bytesIn(std::uint64_t mebibytes) { return std::to_string(mebibytes * kMiB) + "\n"; }

}  // namespace

TEST_CASE("memory: the limits of both versions of control groups are read") {
    using Room = std::pair<std::uint64_t, std::uint64_t>;
    const std::string second = "30 2 0:9 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n";
    const std::string both =
        "31 2 0:7 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n"
        "32 2 0:8 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu\n";
    const std::string stat = "cache 999\nhierarchical_memory_limit " + bytesIn(500) + "hierarchical_memsw_limit " +
                             bytesIn(600) + "total_cache " + bytesIn(300) + "total_rss " + bytesIn(100);

    CHECK(roomWith({{"proc/self/cgroup", ""}}) == Room(8192, 2048));
    // The second version: a limit on a group above, and no swap.
    CHECK(roomWith({{"proc/self/cgroup", "0::/jobs/mine\n"},
                    {"proc/self/mountinfo", second},
                    {"sys/fs/cgroup/jobs/mine/memory.max", "max\n"},
                    {"sys/fs/cgroup/jobs/mine/memory.swap.max", "0\n"},
                    {"sys/fs/cgroup/jobs/memory.max", bytesIn(1000)},
                    {"sys/fs/cgroup/jobs/memory.stat", "anon " + bytesIn(200) + "file " + bytesIn(700)}}) ==
          Room(800, 0));
    // The first, beside an empty second.
    CHECK(roomWith({{"proc/self/cgroup", "5:cpu:/\n4:memory:/jobs/mine\n0::/\n"},
                    {"proc/self/mountinfo", both + "33 2 0:6 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n"},
                    {"sys/fs/cgroup/memory/jobs/mine/memory.stat", stat}}) == Room(400, 100));
    // The first, in a container.
    CHECK(roomWith({{"proc/self/cgroup", "4:blkio,memory:/docker/1f\n"},
                    {"proc/self/mountinfo", "33 2 0:6 /docker/1f /limits ro - cgroup cgroup rw,blkio,memory\n"},
                    {"limits/memory.limit_in_bytes", bytesIn(256)}}) == Room(256, 2048));
}
