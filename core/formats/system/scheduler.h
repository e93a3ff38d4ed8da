#pragma once

#include "core/builder/schedule_writer.h"
#include "core/builder/staged_runs.h"
#include "core/formats/system/event_log.h"
#include "core/formats/system/tasks.h"

namespace zs::system {

/// Follows the scheduler's events, in time order, to what ran on each core and what each thread waited for.
class Scheduler {
public:
    Scheduler(TraceBuilder& builder, Tasks& tasks) : builder_(builder), tasks_(tasks) {}

    void switchTo(const Event& event);
    /// For Waking, Wakeup and NewTask.
    void wake(const Event& event, SystemThreadId woken);
    void changeState(const Event& event);
    void blocked(const Event& event);
    void finish();

private:
    struct Core {
        StripWriter slices;
        std::int64_t tid = kUnknownId;
        SystemThreadId thread = SystemThreadId::None;  // also while it is idle
    };
    struct Wake {
        Nanos time;
        SystemThreadId waker;
        bool byWakeup;
        bool fromIdle = false;
        bool inInterrupt = false;
    };
    struct Thread {
        std::optional<Run> last;  ///< It may change until the next begins.
        StagedRuns earlier;
        SystemThread counts;
        std::optional<Wake> woken;
        Nanos left = 0;
        bool running = false;
        bool runnable = false;
    };

    void addCore();
    Core& core(std::uint16_t number);
    SystemThreadId runningOn(std::uint16_t number);
    void addThread();
    Thread& threadOf(SystemThreadId id);
    /// Ends the core's run, and returns it.
    Run& vacate(Core& core, Nanos time);
    void addRun(SystemThreadId id, const Run& run);
    /// On all cores.
    void packDueRuns();
    void finishThread(SystemThreadId id, Nanos end);
    void leaveIn(SystemThreadId id, StringId state);
    /// For a thread that was not seen to run.
    void findIn(SystemThreadId id, const Event& event);
    void enter(const Event& event);

    TraceBuilder& builder_;
    Tasks& tasks_;
    bool sawState_ = false;
    std::vector<Core> cores_;
    std::vector<Thread> threads_;
    std::vector<ScheduleWriter> writers_;  // by thread
    std::vector<SystemThreadId> due_;  // those that have a whole block of runs
    std::size_t dueBlocks_ = 0;
    absl::flat_hash_map<StringId, std::pair<StringId, bool>> meanings_;  // of states: in words, and whether runnable
};

}  // namespace zs::system
