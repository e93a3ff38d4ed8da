#pragma once

#include <array>
#include <deque>

#include "tests/bench/demo/script.h"

namespace zs::demo {

enum class Priority : std::uint8_t { Background, Normal, High, System };

/// Runs scripts on a few cores, where a thread takes the core of one with a lower priority. It records their zones,
/// runs and samples.
class Machine {
public:
    Machine(Recording& recording, Dice& dice) : recording_(recording), dice_(dice) {}

    /// `base` is what is on the thread's stack outside its script.
    Script& addThread(Thread thread, Priority priority, Stack base = {});
    /// Until every script has ended. Throws Error if some wait for ever.
    void run();

private:
    struct Task {
        std::size_t thread = 0;
        Priority priority = Priority::Normal;
        Script script;
        Stack stack;
        std::vector<Zone> openZones;
        std::size_t nextStep = 0;
        Nanos workLeft = 0;
        Nanos workingSince = 0;
        /// When its work or its sleep ends; none while it waits for another thread or a core.
        std::optional<Nanos> due;
        bool hasCore = false;
        Run run;  ///< The present one, or what is known of the next.
    };

    void wake(Task& task, std::optional<int> wakerCore);
    [[nodiscard]] std::optional<int> coreFor(const Task& task) const;
    void fillCores();
    void preempt(Task& task);
    void leaveCore(Task& task, Leaving leaving);
    void countWork(Task& task);

    void perform(Task& task, const Script::Enter& step);
    void perform(Task& task, const Script::Leave& step);
    void perform(Task& task, const Script::Work& step);
    void perform(Task& task, const Script::Sleep& step);
    void perform(Task& task, const Script::Await& step);
    void perform(Task& task, const Script::Post& step);
    void perform(Task& task, const Script::Note& step);

    Recording& recording_;
    Dice& dice_;
    Nanos now_ = 0;
    std::deque<Task> tasks_;
    std::vector<Task*> ready_;
    std::array<Task*, kCores> cores_{};
};

}  // namespace zs::demo
