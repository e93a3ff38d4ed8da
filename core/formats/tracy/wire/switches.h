#pragma once

#include "core/formats/tracy/wire/in_order.h"
#include "core/formats/tracy/wire/threads.h"

namespace zs::tracy::wire {

/// Context switches and wake-ups, of every thread on the program's machine.
class Switches {
public:
    explicit Switches(Names& names) : names_(names) {}

    void take(const Event& event);
    void addTo(Snapshot& snapshot) const;

private:
    struct Wake {
        Nanos time = 0;
        std::optional<std::uint8_t> cpu;
    };
    struct Thread {
        Column<RunRecord> runs;
        std::optional<Wake> earlyWake;  ///< It came while the thread was still on its CPU.
        std::optional<std::uint32_t> number;  ///< Among those that have run.
        Nanos runningTime = 0;
        std::uint32_t endedRuns = 0;
        std::uint32_t migrations = 0;
    };
    struct Slice {
        TimeRange time;
        std::uint32_t thread = 0;
    };

    void leave(const Event& event, Column<Slice>& slices);
    void enter(const Event& event, Column<Slice>& slices);

    Names& names_;
    InOrder<Thread> threads_;
    std::vector<std::uint64_t> ranTids_;
    Map<std::uint64_t, std::uint64_t> pids_;
    std::vector<Column<Slice>> cpus_;
};

}  // namespace zs::tracy::wire
