#include "core/io/parallel.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <vector>

namespace zs {
namespace {

/// Runs `body` here, and on up to `count - 1` threads of the pool as they come free, so one call must be able to do all
/// the work. `abort` tells the others that one has failed.
void runWorkers(std::size_t count, const std::function<void(std::size_t)>& body, const std::function<void()>& abort) {
    std::exception_ptr failure;
    std::once_flag failed;
    const auto guarded = [&](std::size_t worker) {
        try {
            body(worker);
        } catch (...) {
            std::call_once(failed, [&] { failure = std::current_exception(); });
            abort();
        }
    };
    {
        std::deque<Task> helpers;
        for (std::size_t worker = 1; worker < count && !PoolYields::slowsThisThread(); ++worker)
            helpers.emplace_back(Priority::Helping, [&, worker](const std::stop_token&) { guarded(worker); });
        guarded(0);
    }
    if (failure) std::rethrow_exception(failure);
}

/// Each worker takes whichever stage is free, so none idles while it waits for its turn.
class PipelineRun {
public:
    explicit PipelineRun(const Pipeline& pipeline) : pipeline_(pipeline), ready_(pipeline.slots) {}

    void work() {
        std::unique_lock lock(mutex_);
        while (!aborted_ && !(ended_ && consumed_ == produced_)) {
            if (!consuming_ && ready_[consumed_ % pipeline_.slots]) consumeOne(lock);
            else if (!producing_ && !ended_ && produced_ - consumed_ < pipeline_.slots) produceOne(lock);
            else changed_.wait(lock);
        }
    }

    void abort() {
        const std::lock_guard lock(mutex_);
        aborted_ = true;
        changed_.notify_all();
    }

private:
    void consumeOne(std::unique_lock<std::mutex>& lock) {
        const std::size_t slot = consumed_ % pipeline_.slots;
        consuming_ = true;
        lock.unlock();
        pipeline_.consume(slot);
        lock.lock();
        consuming_ = false;
        ready_[slot] = false;
        ++consumed_;
        changed_.notify_all();
    }

    void produceOne(std::unique_lock<std::mutex>& lock) {
        const std::size_t slot = produced_ % pipeline_.slots;
        producing_ = true;
        lock.unlock();
        const bool more = pipeline_.produce(slot);
        lock.lock();
        producing_ = false;
        ended_ = !more;
        changed_.notify_all();
        if (!more) return;
        ++produced_;
        lock.unlock();
        pipeline_.transform(slot);
        lock.lock();
        ready_[slot] = true;
    }

    const Pipeline& pipeline_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<bool> ready_;
    std::size_t produced_ = 0;
    std::size_t consumed_ = 0;
    bool producing_ = false;
    bool consuming_ = false;
    bool ended_ = false;
    bool aborted_ = false;
};

}  // namespace

void parallelFor(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    runWorkers(
        std::min(count, workerCount()),
        [&](std::size_t worker) {
            for (std::size_t index = next++; index < count; index = next++) work(index, worker);
        },
        [&] { next = count; });
}

void Pipeline::run() const {
    PipelineRun state(*this);
    runWorkers(workerCount(), [&](std::size_t) { state.work(); }, [&] { state.abort(); });
}

}  // namespace zs
