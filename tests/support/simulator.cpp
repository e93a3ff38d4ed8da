#include "tests/support/simulator.h"

#include <fmt/core.h>

#include <utility>

namespace zs::test {

Simulator::Simulator(const std::vector<Thread>& threads) {
    for (const Thread& thread : threads) {
        logProgram(tasks_.emplace_back(Task{&thread}),
                   fmt::format(R"("ph":"M","name":"thread_name","args":{{"name":"{}"}})", thread.name));
        if (cores_.try_emplace(thread.core).second)
            logKernel(thread.core, fmt::format("cpu_frequency: state={} cpu_id={}", kFullSpeed, thread.core));
    }
    for (;;) {
        for (Task& task : tasks_) {
            if (task.alarm && *task.alarm <= now_) wake(task, task.thread->core, true);
        }
        for (bool moved = true; std::exchange(moved, false);) {
            for (const auto& entry : cores_) moved = schedule(entry.first) || moved;
        }
        Nanos step = kTimeLimit;
        for (const Task& task : tasks_) step = std::min(step, task.alarm.value_or(now_ + kTimeLimit) - now_);
        for (const auto& [id, core] : cores_) {
            if (core.task != nullptr)
                step = std::min(step, (core.task->workLeft * kFullSpeed + core.kilohertz - 1) / core.kilohertz);
        }
        if (step == kTimeLimit) return;
        for (auto& [id, core] : cores_) {
            if (core.task != nullptr)
                core.task->workLeft -= std::min(core.task->workLeft, step * core.kilohertz / kFullSpeed);
        }
        now_ += step;
    }
}

/// Gives the core to the best thread, and has that take a step if it is due one. Returns whether it did.
bool Simulator::schedule(int core) {
    Task*& own = cores_[core].task;
    Task* best = own != nullptr && own->isReady ? own : nullptr;
    for (Task& task : tasks_) {
        if (task.isReady && task.thread->core == core &&
            (best == nullptr || task.thread->priority > best->thread->priority))
            best = &task;
    }
    if (best != own) {
        const auto fields = [](const Task* task, const char* side) {
            return fmt::format("{0}_comm={1} {0}_pid={2} {0}_prio=120", side,
                               task != nullptr ? task->thread->name : "swapper",
                               task != nullptr ? task->thread->tid : 0);
        };
        logKernel(core, fmt::format("sched_switch: {} prev_state={} ==> {}", fields(own, "prev"),
                                    own == nullptr || own->isReady ? 'R' : own->state, fields(best, "next")));
        own = best;
    }
    if (own == nullptr || own->workLeft > 0) return false;
    if (own->next == own->thread->steps.size()) own->isReady = false;
    else perform(*own, own->thread->steps[own->next++]);
    return true;
}

void Simulator::perform(Task& task, const Step& step) {
    const Thread& thread = *task.thread;
    const auto arrive = [&] {
        if (task.flow != 0)
            logProgram(task, fmt::format(R"("ph":"f","bp":"e","name":"job","cat":"job","id":{})",
                                         std::exchange(task.flow, 0)));
    };
    switch (step.kind) {
        case Kind::Begin:
            logKernel(thread.core, fmt::format("tracing_mark_write: B|{}|{}", thread.pid, step.name));
            logProgram(task, fmt::format(R"("ph":"B","name":"{}")", step.name));
            return arrive();
        case Kind::End:
            logKernel(thread.core, fmt::format("tracing_mark_write: E|{}", thread.pid));
            return logProgram(task, R"("ph":"E")");
        case Kind::Work: task.workLeft = step.amount; return arrive();
        case Kind::SetKilohertz:
            cores_[thread.core].kilohertz = step.amount;
            return logKernel(thread.core, fmt::format("cpu_frequency: state={} cpu_id={}", step.amount, thread.core));
        case Kind::Post:
            for (Task& other : tasks_) {
                if (other.awaits != step.name) continue;
                logProgram(task, fmt::format(R"("ph":"s","name":"job","cat":"job","id":{})", other.flow = ++flows_));
                return wake(other, thread.core, false);
            }
            ++semaphores_[step.name];
            return;
        case Kind::Await:
            if (semaphores_[step.name] > 0) return void(--semaphores_[step.name]);
            task.awaits = step.name;
            break;
        default:
            if (step.kind == Kind::SleepUntil && step.amount <= now_) return;
            task.alarm = step.kind == Kind::SleepUntil ? step.amount : now_ + step.amount;
    }
    task.isReady = false;
    task.state = step.kind == Kind::ReadDisk ? 'D' : 'S';
}

void Simulator::wake(Task& task, int core, bool inInterrupt) {
    const Thread& thread = *task.thread;
    logKernel(
        core,
        fmt::format("sched_waking: comm={} pid={} prio=120 target_cpu={:03}", thread.name, thread.tid, thread.core),
        inInterrupt);
    if (task.state == 'D')
        logKernel(core, fmt::format("sched_blocked_reason: pid={} iowait=1 caller=filemap_read+0x10/0x20", thread.tid),
                  true);
    task.isReady = true;
    task.alarm.reset();
    task.awaits.clear();
}

void Simulator::logKernel(int core, const std::string& event, bool inInterrupt) {
    const Thread idle{"<idle>"};
    const Thread& thread = cores_[core].task != nullptr ? *cores_[core].task->thread : idle;
    systrace += fmt::format("{}-{} ({:5}) [{:03}] {} {}.{:09}: {}\n", thread.name, thread.tid, thread.pid, core,
                            inInterrupt ? "d.h." : "....", 100 + now_ / 1'000'000'000, now_ % 1'000'000'000, event);
}

void Simulator::logProgram(const Task& task, const std::string& members) {
    json += fmt::format(R"({{"pid":{},"tid":{},"ts":{}.{:03},{}}},)", task.thread->pid, task.thread->tid, now_ / 1000,
                        now_ % 1000, members);
}

}  // namespace zs::test
