#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <stop_token>

#include "core/analysis/explain/waits.h"

namespace zs {

/// A zone, or a frame as one track saw it.
struct Instance {
    TrackId track{};
    TimeRange time;
    std::optional<ZoneId> zone;
};

/// Where the time of some instances went: for each chain of names under them, its self time by activity.
struct Profile {
    struct Sums {
        double count = 0;
        std::array<double, kActivities> self{};
        double total = 0;  ///< With all under it; set by finish().
    };
    /// The best place to look at, in the slow instance.
    struct Example {
        std::optional<ZoneId> zone;
        WaitSpan span{{0, -1}};
    };
    struct Node {
        SiteId site{};
        std::size_t parent = 0;
        Sums slow;
        Sums typical;
        std::array<Example, kActivities> examples;  ///< The longest zone, and its longest wait of each kind.
    };

    /// Adds every nanosecond of an instance to one side. Returns how many zones that took.
    std::uint64_t add(const Trace& trace, const Instance& instance, Sums Node::* side, const std::stop_token& stop);
    void finish();

    std::vector<Node> nodes{1};  ///< Parents first.
    absl::flat_hash_map<std::pair<std::size_t, StringId>, std::size_t> children;
};

}  // namespace zs
