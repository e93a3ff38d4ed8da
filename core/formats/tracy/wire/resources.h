#pragma once

#include "core/formats/tracy/wire/in_order.h"
#include "core/formats/tracy/wire/threads.h"

namespace zs::tracy::wire {

/// Locks, allocations and plots.
class Resources {
public:
    Resources(const Welcome& welcome, Names& names, Threads& threads)
        : welcome_(welcome), names_(names), threads_(threads) {}

    void takeLockEvent(const Event& event);
    void takeMemoryEvent(const Event& event);
    void takePlotEvent(const Event& event);
    void addTo(Snapshot& snapshot);

private:
    struct LockHistory {
        LockRecord record;
        bool isAnnounced = false;  ///< An old client may do so after the first events.
        std::vector<std::uint64_t> tids;
        std::uint64_t holder = 0;
        Column<LockEvent> events;
    };
    struct Pool {
        Column<Allocation> allocations;
        Map<std::uint64_t, std::size_t> live;
    };
    struct Plot {
        PlotStyle style;
        Column<SeriesPoint> points;
        std::optional<Nanos> lastReport;  ///< Of power.
    };

    void addLocks(Snapshot& snapshot) const;
    void addPlots(Snapshot& snapshot);

    const Welcome& welcome_;
    Names& names_;
    Threads& threads_;
    InOrder<LockHistory> locks_;
    InOrder<Pool> pools_;
    std::uint64_t nextPool_ = 0;
    InOrder<Plot> plots_;
    Plot systemLoad_{{.format = raw(CounterUnit::Percent)}};
};

}  // namespace zs::tracy::wire
