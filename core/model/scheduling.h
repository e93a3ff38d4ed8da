#pragma once

#include <string>

#include "core/model/strip.h"
#include "core/model/table.h"

namespace zs {

struct SystemThread {
    std::int64_t tid = 0;
    std::optional<std::int64_t> pid;
    StringId name{};
    StringId processName{};
    TrackId track = TrackId::None;
    bool own = false;  ///< It belongs to the traced program.
    // As the recorder counted them; it may have seen a little more or less than the cores' slices hold.
    Nanos runningTime = 0;
    std::uint32_t runs = 0;
    std::uint32_t migrations = 0;

    static void describe(auto&& column) {
        column("tid", &SystemThread::tid);
        column("pid", &SystemThread::pid);
        column("name", &SystemThread::name);
        column("process_name", &SystemThread::processName);
        column("track", &SystemThread::track, kOrNone);
        column("own", &SystemThread::own);
        column("running_time", &SystemThread::runningTime);
        column("runs", &SystemThread::runs);
        column("migrations", &SystemThread::migrations);
    }
};

/// What ran on one core. The key of a slice is its SystemThreadId.
struct Cpu {
    Strip slices;
    std::optional<Strip> ownSlices;  ///< The traced program's, where it does not have them all.

    [[nodiscard]] const Strip& own() const { return ownSlices ? *ownSlices : slices; }
    /// The slices of one thread in `range`, in order. Among very many, it looks only at an even share.
    [[nodiscard]] std::vector<ZoneIndex> slicesOf(SystemThreadId thread, TimeRange range) const;

    static void describe(auto&& column) {
        column("slices", &Cpu::slices);
        column("own_slices", &Cpu::ownSlices);
    }
};

/// One stay of a thread on a CPU, and how it came about and ended.
struct Run {
    /// How much of it the trace saw. The last two have no length.
    enum class Seen : std::uint8_t { Whole, NoEnd, OnlyEnd, OnlyWake };

    TimeRange time;
    Nanos delay = 0;  ///< How long it had been ready to run.
    SystemThreadId waker = SystemThreadId::None;
    TrackId host = TrackId::None;  ///< The thread that a fiber ran on.
    StringId endReason{};  ///< Why it left the CPU, in words.
    StringId endState{};  ///< The same in Linux's letters, such as `S` or `R+`.
    StringId blockedIn{};  ///< The kernel function in which it then waited.
    std::uint16_t cpu = 0;
    std::optional<std::int16_t> priority;
    std::optional<bool> waitedForIo;
    Seen seen = Seen::Whole;
    bool readyByWakeup = false;  ///< The delay is from a sched_wakeup event, with no sched_waking before it.
    bool wokenFromIdle = false;  ///< It has no waker because an interrupt woke it on an idle core.
    bool wokenInInterrupt = false;  ///< Its waker only happened to be on the core that took the interrupt.
    bool endsWait = false;  ///< With OnlyEnd: the thread went from one state to another, and no run was lost.
    bool waitIsCut = false;  ///< The wait after it lies outside the part that was saved, so its length is not known.

    /// Since when the thread could have run.
    [[nodiscard]] Nanos ready() const { return time.start - delay; }

    /// Its time is in the schedule's strip.
    static void describe(auto&& column) {
        column("delay", &Run::delay, kLength);
        column("waker", &Run::waker, kOrNone);
        column("host", &Run::host, kOrNone);
        column("end_reason", &Run::endReason);
        column("end_state", &Run::endState);
        column("blocked_in", &Run::blockedIn);
        column("cpu", &Run::cpu);
        column("priority", &Run::priority);
        column("waited_for_io", &Run::waitedForIo);
        column("seen", &Run::seen, upTo(Seen::OnlyWake));
        column("ready_by_wakeup", &Run::readyByWakeup);
        column("woken_from_idle", &Run::wokenFromIdle);
        column("woken_in_interrupt", &Run::wokenInInterrupt);
        column("ends_wait", &Run::endsWait);
        column("wait_is_cut", &Run::waitIsCut);
    }
};

/// What Linux's letters for a thread's state mean, with the letters in brackets.
std::string describeTaskState(std::string_view letters);

/// One thread's runs, in time order.
struct Schedule {
    Strip running;
    Table<Run> details;  ///< For each span of the strip.

    [[nodiscard]] std::size_t size() const { return details.size(); }
    [[nodiscard]] bool empty() const { return details.empty(); }
    [[nodiscard]] TimeRange timeOf(std::size_t run) const { return running.range(static_cast<ZoneIndex>(run)); }
    Run operator[](std::size_t index) const;

    /// The first run that ends at or after `time`, or size().
    [[nodiscard]] std::size_t firstRunFrom(Nanos time) const { return running.lane().firstEndingFrom(time); }
    /// Nothing if no run touches `range`.
    [[nodiscard]] std::optional<Nanos> runningTime(TimeRange range) const { return running.lane().busyIn(range); }

    static void describe(auto&& column) {
        column("running", &Schedule::running);
        column("run", &Schedule::details);
    }
};

}  // namespace zs
