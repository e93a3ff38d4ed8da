#pragma once

#include <cstdint>
#include <string_view>

// What a trace may hold. Each is far above what real ones do, and bounds what a strange file can cost.
// docs/limits.md lists them.
namespace zs::limit {

struct Limit {
    std::uint64_t most;
    std::string_view what;
};

inline constexpr Limit kRows{100'000, "calls that nest on one track"};
// Each async zone that never ends overlaps all later ones.
inline constexpr Limit kOverlaps{10'000'000, "zones that overlap on one track"};
inline constexpr Limit kRowZones{4'000'000'000, "zones in one row of a track"};
inline constexpr Limit kTextBytes{64'000'000, "bytes in one name or value"};
inline constexpr Limit kLineBytes{256'000'000, "bytes in one line"};
inline constexpr Limit kUnpackRatio{2000, "unpacked bytes for each packed one"};
/// Fewer bytes than this cost little, whatever they came from.
inline constexpr std::uint64_t kAlwaysUnpacked = std::uint64_t{64} << 20;
inline constexpr Limit kProcesses{1'000'000, "processes"};
inline constexpr Limit kTracks{1'000'000, "threads and other tracks"};
inline constexpr Limit kCounters{1'000'000, "counters"};
inline constexpr Limit kMembers{1'000'000, "files in an archive or under a folder"};
inline constexpr Limit kSampleSets{1000, "sets of samples"};

/// Throws an Error that names the limit.
[[noreturn]] void refuse(const Limit& limit);

inline void require(const Limit& limit, std::uint64_t count) {
    if (count > limit.most) [[unlikely]]
        refuse(limit);
}

}  // namespace zs::limit
