#pragma once

#include "core/formats/tracy/wire/in_order.h"
#include "core/formats/tracy/wire/samples.h"

namespace zs::tracy::wire {

/// Context switches and wake-ups, of every thread on the program's machine.
class Switches {
public:
    Switches(const Welcome& welcome, TraceBuilder& builder, Names& names, Threads& program, Samples& samples)
        : welcome_(welcome), builder_(builder), names_(names), program_(program), samples_(samples) {}

    void inherit(const Switches& older);
    void take(const Event& event);
    std::size_t settle();
    void addTo(Snapshot& snapshot) const;

private:
    struct Wake {
        Nanos time = 0;
        std::optional<std::uint8_t> cpu;
    };
    struct Thread {
        Runs runs;
        std::optional<Wake> earlyWake;  ///< It came while the thread was still on its CPU.
        std::optional<std::uint32_t> number;  ///< Among those that have run.
        Nanos runningTime = 0;
        std::uint32_t endedRuns = 0;
        std::uint32_t migrations = 0;
        bool isOwn = false;  ///< It is the program's, as of the last settle().
        bool isPacked = false;  ///< Some of its slices are.
    };
    struct Slice {
        TimeRange time;
        std::uint32_t thread = 0;
    };
    struct Packed {
        StripWriter all;
        StripWriter own;
        std::size_t count = 0;
    };
    /// A switch is matched by its CPU, since each has a buffer of its own, which may overflow or be read late.
    struct Core {
        Column<Slice> slices;
        std::optional<Packed> packed;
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
    std::uint32_t numberOf(std::uint64_t tid, Thread& thread);
    [[nodiscard]] RunWriter::RunningOn runningOn() const;
    void pack(const Slice& slice, Packed& packed) const;

    const Welcome& welcome_;
    TraceBuilder& builder_;
    Names& names_;
    Threads& program_;
    Samples& samples_;
    InOrder<Thread> threads_;
    std::vector<std::pair<std::uint64_t, Thread*>> ran_;
    Map<std::uint64_t, std::uint64_t> pids_;
    std::deque<Core> cores_;
    Nanos now_ = 0;
    Nanos horizon_ = 0;  // who woke whom was worked out up to here
};

}  // namespace zs::tracy::wire
