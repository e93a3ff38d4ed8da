#pragma once

#include "core/formats/tracy/wire/in_order.h"
#include "core/formats/tracy/wire/threads.h"

namespace zs::tracy::wire {

/// Context switches and wake-ups, of every thread on the program's machine.
class Switches {
public:
    Switches(Names& names, Threads& program) : names_(names), program_(program) {}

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
    /// A switch is matched by its CPU, since each has a buffer of its own, which may overflow or be read late.
    struct Core {
        Column<Slice> slices;
        std::uint64_t tid = 0;  ///< What was last switched in; 0 if it is idle.
        RunRecord* run = nullptr;  ///< That thread's.
        bool hasSwitched = false;
    };

    void takeWake(const Event& event);
    void takeSwitch(const Event& event);
    void leave(const Event& event, Core& core);
    void enter(const Event& event, Core& core);
    /// The thread's next run, with the wake-up that led to it.
    static RunRecord& nextRun(Thread& thread, Nanos time);

    Names& names_;
    Threads& program_;
    InOrder<Thread> threads_;
    std::vector<std::uint64_t> ranTids_;
    Map<std::uint64_t, std::uint64_t> pids_;
    std::vector<Core> cores_;
};

}  // namespace zs::tracy::wire
