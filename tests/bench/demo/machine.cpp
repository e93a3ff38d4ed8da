#include "tests/bench/demo/machine.h"

#include "core/base/error.h"

namespace zs::demo {

Script& Machine::addThread(Thread thread, Priority priority, Stack base) {
    const auto index = static_cast<int>(tasks_.size());
    recording_.threads.push_back(std::move(thread));
    tasks_.push_back({.thread = tasks_.size(),
                      .priority = priority,
                      .script = Script(dice_),
                      .stack = std::move(base),
                      .due = (index + 1) * 100 * kMicro,
                      .run = {.core = index % kCores}});
    return tasks_.back().script;
}

void Machine::run() {
    for (;;) {
        Task& task = *std::ranges::min_element(tasks_, {}, [](const Task& one) { return one.due.value_or(kNoEnd); });
        if (!task.due) break;
        now_ = *task.due;
        if (task.hasCore) {
            countWork(task);
            const std::vector<Script::Step>& steps = task.script.steps();
            if (task.nextStep == steps.size()) leaveCore(task, Leaving::ToSleep);
            else std::visit([&](const auto& step) { perform(task, step); }, steps[task.nextStep++]);
        } else {
            wake(task, std::nullopt);
        }
        fillCores();
    }
    for (const Task& task : tasks_) {
        if (task.nextStep < task.script.steps().size())
            throw Error(recording_.threads[task.thread].name + " waits for ever");
    }
    recording_.end = now_;
}

void Machine::wake(Task& task, std::optional<int> wakerCore) {
    task.due.reset();
    task.run.ready = now_;
    // With no waker it is an interrupt, which comes on the core that the thread is about to get.
    task.run.wakerCore = wakerCore.value_or(coreFor(task).value_or(task.run.core));
    ready_.push_back(&task);
}

/// An idle core, its last one if it can; or else that of the least important thread below it.
std::optional<int> Machine::coreFor(const Task& task) const {
    std::optional<int> best;
    Priority lowest = task.priority;
    for (int offset = 0; offset < kCores; ++offset) {
        const int core = (task.run.core + offset) % kCores;
        if (cores_[core] == nullptr) return core;
        if (cores_[core]->priority >= lowest) continue;
        best = core;
        lowest = cores_[core]->priority;
    }
    return best;
}

void Machine::fillCores() {
    while (!ready_.empty()) {
        const auto first = std::ranges::max_element(ready_, {}, &Task::priority);
        Task& task = **first;
        const std::optional<int> core = coreFor(task);
        if (!core) return;
        ready_.erase(first);
        // A core that has been idle must come out of its sleep first.
        const bool isBusy = cores_[*core] != nullptr;
        if (isBusy) preempt(*cores_[*core]);
        cores_[*core] = &task;
        task.hasCore = true;
        task.run.core = *core;
        task.run.time.start = task.workingSince = now_ + dice_.near((isBusy ? 3 : 14) * kMicro);
        task.due = task.workingSince + task.workLeft;
    }
}

void Machine::preempt(Task& task) {
    countWork(task);
    leaveCore(task, Leaving::Preempted);
    ready_.push_back(&task);
}

void Machine::leaveCore(Task& task, Leaving leaving) {
    cores_[task.run.core] = nullptr;
    task.hasCore = false;
    task.due.reset();
    if (now_ <= task.run.time.start) return;  // it lost the core before it began
    task.run.time.end = now_;
    task.run.leaving = leaving;
    Thread& thread = recording_.threads[task.thread];
    thread.runs.push_back(task.run);
    thread.samples.push_back({now_, task.stack, true});
    task.run.ready = now_;
}

/// Takes the samples that fell in the work done so far. Each core's timer has its own phase.
void Machine::countWork(Task& task) {
    if (now_ <= task.workingSince) return;
    const Nanos phase = kSamplingPeriod * task.run.core / kCores;
    Nanos tick = task.workingSince / kSamplingPeriod * kSamplingPeriod + phase;
    for (; tick < now_; tick += kSamplingPeriod) {
        if (tick >= task.workingSince) recording_.threads[task.thread].samples.push_back({tick, task.stack});
    }
    task.workLeft -= now_ - task.workingSince;
    task.workingSince = now_;
}

void Machine::perform(Task& task, const Script::Enter& step) {
    task.stack.push_back(step.place);
    if (!step.place.name.empty()) task.openZones.push_back({step.place, {now_, now_}, step.text});
}

void Machine::perform(Task& task, const Script::Leave& /*step*/) {
    const bool isZone = !task.stack.back().name.empty();
    task.stack.pop_back();
    if (!isZone) return;
    Zone zone = std::move(task.openZones.back());
    task.openZones.pop_back();
    zone.time.end = now_;
    (task.openZones.empty() ? recording_.threads[task.thread].zones : task.openZones.back().children)
        .push_back(std::move(zone));
}

void Machine::perform(Task& task, const Script::Work& step) {
    task.workLeft = step.time;
    task.due = now_ + step.time;
}

void Machine::perform(Task& task, const Script::Sleep& step) {
    const Nanos until = step.until(now_);
    if (until <= now_) return;
    leaveCore(task, step.leaving);
    task.due = until + dice_.between(10 * kMicro, 70 * kMicro);  // a timer is never punctual
}

void Machine::perform(Task& task, const Script::Await& step) {
    if (step.semaphore->count > 0) {
        --step.semaphore->count;
        return;
    }
    step.semaphore->waiters.push_back(task.thread);
    leaveCore(task, Leaving::ToSleep);
}

void Machine::perform(Task& task, const Script::Post& step) {
    std::vector<std::size_t>& waiters = step.semaphore->waiters;
    if (waiters.empty()) {
        ++step.semaphore->count;
        return;
    }
    wake(tasks_[waiters.front()], task.run.core);
    waiters.erase(waiters.begin());
}

void Machine::perform(Task& task, const Script::Note& step) { step({now_, task.thread, task.stack}); }

}  // namespace zs::demo
