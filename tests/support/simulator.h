#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/time.h"

namespace zs::test {

/// Runs threads that are bound to cores, and records them both as a kernel would and as a program with flows would.
class Simulator {
public:
    enum class Kind : std::uint8_t { Begin, End, Work, Sleep, SleepUntil, ReadDisk, Await, Post, SetKilohertz };
    struct Step {
        Kind kind = Kind::End;
        Nanos amount = 0;  ///< Work is timed at full speed.
        std::string name;  ///< Of a zone or a semaphore.
    };
    struct Thread {
        Thread& add(Kind kind, Nanos amount, std::string text = {}) {
            steps.push_back({kind, amount, std::move(text)});
            return *this;
        }
        Thread& begin(std::string zone) { return add(Kind::Begin, 0, std::move(zone)).add(Kind::Work, 3000); }
        Thread& end() { return add(Kind::Work, 3000).add(Kind::End, 0); }
        Thread& call(std::string zone, Nanos time) { return begin(std::move(zone)).add(Kind::Work, time).end(); }
        Thread& await(std::string semaphore) { return add(Kind::Await, 0, std::move(semaphore)); }
        Thread& post(std::string semaphore) { return add(Kind::Post, 0, std::move(semaphore)); }

        std::string name;
        int pid = 0;
        int tid = 0;
        int core = 0;
        int priority = 0;  ///< A higher one takes the core.
        std::vector<Step> steps;
    };
    static constexpr Nanos kFullSpeed = 2'000'000;

    /// Until no thread can go on.
    explicit Simulator(const std::vector<Thread>& threads);

    std::string systrace = "# tracer: nop\n";
    std::string json = "[";

private:
    struct Task {
        const Thread* thread = nullptr;
        std::size_t next = 0;
        Nanos workLeft = 0;
        std::optional<Nanos> alarm = 0;
        bool isReady = false;
        char state = 'S';
        std::string awaits;
        int flow = 0;  ///< That woke it, and has not arrived.
    };
    struct Core {
        Task* task = nullptr;
        Nanos kilohertz = kFullSpeed;
    };

    void perform(Task& task, const Step& step);
    void wake(Task& task, int core, bool inInterrupt);
    bool schedule(int core);
    void logKernel(int core, const std::string& event, bool inInterrupt = false);
    void logProgram(const Task& task, const std::string& members);

    Nanos now_ = 0;
    int flows_ = 0;
    std::vector<Task> tasks_;
    std::map<int, Core> cores_;
    std::map<std::string, int> semaphores_;
};

}  // namespace zs::test
