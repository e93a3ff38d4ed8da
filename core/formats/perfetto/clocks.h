#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <string_view>
#include <vector>

#include "core/base/time.h"

namespace zs::perfetto {

/// Converts the readings of any clock to the trace's own, through the snapshots that were met so far.
class Clocks {
public:
    static constexpr std::uint32_t kRealtime = 1;
    static constexpr std::uint32_t kMonotonic = 3;
    static constexpr std::uint32_t kMonotonicRaw = 5;
    static constexpr std::uint32_t kBoottime = 6;

    /// With no snapshot that links a clock, its reading is taken as it is. Beyond kTimeLimit there is no time.
    enum class Quality : std::uint64_t { Exact, Unlinked, TooFar };
    /// Two whole words, which are returned in registers.
    struct Converted {
        Nanos time = 0;
        Quality quality = Quality::Exact;
    };

    void addSnapshot(std::string_view snapshot, std::uint32_t sequence);
    /// For another machine's clocks: takes how far they are ahead of the recording machine's from a RemoteClockSync.
    void synchronize(std::string_view sync);
    /// Whether the snapshots so far lead from this clock to the trace's own.
    bool isLinked(std::uint32_t clock, std::uint32_t sequence);
    /// Clock 0 is the trace's own. Reading an incremental clock advances it.
    Converted convert(std::uint32_t clock, std::uint32_t sequence, std::uint64_t reading);

private:
    using Key = std::uint64_t;
    struct Link {
        Nanos from;
        Nanos to;
    };
    /// The last conversion, and how far from it the same links hold.
    struct Shortcut {
        Link link{};
        TimeRange reach;
        std::uint64_t asOf = 0;
    };
    struct Clock {
        Shortcut shortcut;
        std::int64_t multiplier = 1;
        bool incremental = false;
        Nanos now = 0;
        absl::flat_hash_map<Key, std::vector<Link>> links;  // by the other clock, in order of this one's time
        std::optional<Key> next;  // toward the trace's clock
        std::uint64_t nextAsOf = 0;
    };

    static Key keyOf(std::uint64_t clock, std::uint32_t sequence);
    Clock* find(Key key);
    void findWay(Key start);
    Converted convertLocally(std::uint32_t clock, std::uint32_t sequence, std::uint64_t reading);
    /// From the last reading of that clock.
    Converted followLinks(Key key, Clock* start);

    absl::flat_hash_map<Key, Clock> clocks_;
    std::optional<Key> own_;
    std::optional<std::pair<Key, Clock*>> lastFound_;
    std::uint64_t snapshots_ = 1;
    Nanos lead_ = 0;
    std::uint64_t version_ = 1;  // changes when two clocks are first linked
};

}  // namespace zs::perfetto
