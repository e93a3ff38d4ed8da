#pragma once

#include "core/formats/tracy/wire/threads.h"

namespace zs::tracy::wire {

/// Values by key, in the order in which the keys appeared.
template <class Value>
struct InOrder {
    Value& operator[](std::uint64_t key) {
        const auto [place, isNew] = places.try_emplace(key, entries.size());
        return (isNew ? entries.emplace_back(key, Value()) : entries[place->second]).second;
    }
    Value* find(std::uint64_t key) { return places.contains(key) ? &(*this)[key] : nullptr; }

    std::deque<std::pair<std::uint64_t, Value>> entries;
    Map<std::uint64_t, std::size_t> places;
};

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
    struct LockEvent {
        Nanos time = 0;
        std::uint16_t user = 0;
        LockAction action = LockAction::Wait;
    };
    struct LockHistory {
        LockRecord record;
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
