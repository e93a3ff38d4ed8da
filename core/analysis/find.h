#pragma once

#include <stop_token>

#include "core/analysis/matches.h"
#include "core/analysis/recursion.h"
#include "core/analysis/text_match.h"
#include "core/model/trace.h"

namespace zs {

/// Why a trace with no running time has none, for the user.
inline constexpr std::string_view kNoRunningTime = translatable(
    "this trace does not say when threads were on a CPU (that takes context switches, or \"tdur\" in Chrome JSON)");

enum class Device : std::uint8_t { Cpu, Gpu, Both };

/// The sites and instance labels with a matching name.
std::vector<SiteId> findSites(const Trace& trace, const TextQuery& query, Device device = Device::Cpu,
                              const std::stop_token& stop = {});

struct SiteTotal {
    SiteId site{};
    Nanos total = 0;
};

/// Over the whole trace, largest first. A zone inside another of its site adds nothing, nor does a summary.
std::vector<SiteTotal> totalsOf(const Trace& trace, std::span<const SiteId> sites, const std::stop_token& stop = {});

/// Without the GPU's sites, unless there are no others: the times of two devices do not add up.
std::vector<SiteId> ofOneDevice(const Trace& trace, std::vector<SiteId> sites);

struct ZoneQuery {
    std::vector<SiteId> sites;
    Metric metric = Metric::Duration;
    TimeRange range = kAllTime;  ///< Only zones wholly inside count.
    std::set<TrackId> hidden;  ///< The tracks to leave out.
    bool operator==(const ZoneQuery&) const = default;
};

struct Matches {
    ZoneSet zones;
    std::optional<Match> longest;  ///< The first with the greatest value.
    Distribution values;
    Metric metric = Metric::Duration;
    Nanos total = 0;  ///< As totalOf() gives it.
    std::uint64_t unfinished = 0;  ///< Left out.
    std::uint64_t withoutValue = 0;  ///< Left out, because the file gives no running time for them.
};

/// Reads only the blocks that the name index lists for the sites.
Matches findZones(const Trace& trace, const ZoneQuery& query, const std::stop_token& stop = {});

/// The exact values of findZones(), with no zone read, if the trace's file has them.
std::optional<Distribution> storedDistribution(const Trace& trace, const ZoneQuery& query);

/// The first few of findZones() by value, longest first, with no other zone read. None if the file does not have them.
std::vector<Match> storedLongest(const Trace& trace, const ZoneQuery& query);

/// The values in a few places spread evenly over the matches, to show while findZones() runs. Nothing if that is quick.
Distribution sampleZones(const Trace& trace, const ZoneQuery& query, const std::stop_token& stop = {});

/// The zones that have this argument with this value.
ZoneSet zonesWithArg(const Trace& trace, const Arg& arg, const std::stop_token& stop = {});

/// The id of an argument's key, given with or without its `args.`.
std::optional<StringId> findArgKey(const Trace& trace, std::string_view key);

}  // namespace zs
