#pragma once

#include "core/builder/open_rows.h"
#include "core/formats/tracy/wire/in_order.h"
#include "core/formats/tracy/wire/threads.h"

namespace zs::tracy::wire {

/// Allocations, and the bytes in use.
class Pools {
public:
    /// The counters begin at `start`, or at the first allocation.
    Pools(const Welcome& welcome, Names& names, Threads& threads, Nanos start)
        : welcome_(welcome), names_(names), threads_(threads), start_(start) {}

    /// Takes over what has not been freed.
    void inherit(const Pools& older, Heritage& heritage);
    void take(const Event& event);
    std::size_t settle();
    /// After settle().
    void addTo(Snapshot& snapshot) const;

private:
    struct Free {
        Nanos time = 0;
        StackId stack{};
        TrackId thread = TrackId::None;

        static void describe(auto&& column) {
            column("ts", &Free::time);
            column("stack", &Free::stack);
            column("thread", &Free::thread);
        }
    };
    struct Alive {
        std::size_t row = 0;
        std::uint64_t size = 0;
        Nanos time = 0;
    };
    struct Pool {
        OpenRows<Allocation, Free> allocations;
        Map<std::uint64_t, Alive> alive;
        Series usage;
        Reordered<SeriesPoint, &SeriesPoint::time> changes;
    };

    void change(Pool& pool, Nanos time, double bytes) const;
    static BigVector<Alive> inOrderOfRow(const Map<std::uint64_t, Alive>& blocks);
    static void allocate(Pool& pool, const Allocation& block);
    void release(Pool& pool, const Alive& block, const Free& free) const;
    /// Whether it was allocated.
    bool release(Pool& pool, std::uint64_t address, Nanos time, std::uint64_t tid, StackId stack);

    const Welcome& welcome_;
    Names& names_;
    Threads& threads_;
    Nanos start_;
    InOrder<Pool> pools_;
    std::uint64_t nextPool_ = 0;
};

}  // namespace zs::tracy::wire
