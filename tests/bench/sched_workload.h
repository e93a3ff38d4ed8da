#pragma once

#include <array>
#include <functional>
#include <random>

#include "tests/support/protobuf.h"

namespace zs::bench {

/// Packets as a phone writes them: 8 cores, 2,000 threads, a waking for each switch, and each core's buffer written
/// for about a second at a time.
inline void writeSchedule(std::int64_t switches, const std::function<void(const std::string&)>& write) {
    using test::field;
    using test::varint;
    constexpr std::uint64_t kCores = 8;
    constexpr std::uint64_t kThreadsPerCore = 250;
    constexpr std::uint64_t kPerBundle = 2500;
    std::mt19937_64 random(1);
    std::array<std::uint64_t, kCores> times{};
    for (std::uint64_t bundle = 0; bundle * kPerBundle < static_cast<std::uint64_t>(switches); ++bundle) {
        const std::uint64_t core = bundle % kCores;
        std::string compact;
        for (std::uint64_t thread = 0; thread < kThreadsPerCore; ++thread)
            compact += field(5, "worker " + std::to_string(thread));
        std::array<std::string, 12> columns;
        std::array<std::uint64_t, 2> last{};
        for (std::uint64_t index = 0; index < kPerBundle; ++index) {
            const std::uint64_t thread = index % 2 * kThreadsPerCore / 2 + random() % (kThreadsPerCore / 2);
            const std::uint64_t tid = 1000 + core * kThreadsPerCore + thread;
            const std::uint64_t woken = times[core] += 1000 + random() % 700'000;
            const std::uint64_t runs = times[core] += 1000 + random() % 90'000;
            const std::array<std::uint64_t, 12> values{0,      runs - last[0],  1,   tid,  120, 0,
                                                       thread, woken - last[1], tid, core, 120, thread};
            for (std::size_t column = 1; column < columns.size(); ++column) columns[column] += varint(values[column]);
            last = {runs, woken};
        }
        for (unsigned column = 1; column < columns.size(); ++column)
            compact += column == 5 ? "" : field(column, columns[column]);
        write(field(1, field(1, core) + field(4, compact)));
    }
}

}  // namespace zs::bench
