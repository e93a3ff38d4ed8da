#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>

#include "core/analysis/explain/waits.h"

namespace zs {

enum class Side : std::uint8_t { Slow, Typical };

/// Where the time of some stints went: for each chain of names in them, its self time by activity.
struct Profile {
    struct Sums {
        double count = 0;
        std::array<double, kActivities> self{};
        double total = 0;  ///< With all under it; set by finish().
    };
    /// The best place to look at, on the slow side.
    struct Example {
        TrackId track = TrackId::None;
        std::optional<ZoneId> zone;
        TimeRange time{0, -1};
    };
    struct Node {
        [[nodiscard]] const Sums& slow() const { return sums[0]; }
        [[nodiscard]] const Sums& typical() const { return sums[1]; }

        SiteId site{};
        std::size_t parent = 0;
        std::array<Sums, 2> sums;
        std::array<Example, kActivities> examples;  ///< The longest zone, and its longest wait of each kind.
        bool surroundsStint = false;  ///< It was open all the while, so how often it was met says nothing.
    };
    struct Wait {
        WaitSpan span;
        std::size_t node = 0;
        Nanos instanceStart = 0;
    };

    /// Adds every nanosecond of a stint to one side. It is part of the instance that began at `instanceStart`.
    void add(Inquiry& inquiry, const Stint& stint, Side side, Nanos instanceStart);
    void finish();

    std::vector<Node> nodes{1};  ///< Parents first.
    absl::flat_hash_map<std::pair<std::size_t, StringId>, std::size_t> children;
    std::array<std::vector<Stint>, 2> stints;
    std::array<std::vector<Wait>, 2> waits;  ///< In order of node, after finish().
};

}  // namespace zs
