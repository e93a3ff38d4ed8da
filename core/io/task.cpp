#include "core/io/task.h"

#include <algorithm>
#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "core/io/scratch.h"
#include "core/platform/process.h"

namespace zs {

/// Threads are started when there is work for them, and then kept.
class ThreadPool {
public:
    /// It is never destroyed, so that exit() does not wait for a task.
    static ThreadPool& get() {
        static ThreadPool* pool = [] {
            afterFork([] { pool = new ThreadPool; });
            return new ThreadPool;
        }();
        return *pool;
    }

    void add(Task& task) {
        const std::lock_guard lock(mutex_);
        Share& own = shareOf(task);
        std::size_t wanted = own.queue.size() + own.running < own.most ? 1 : 0;
        for (const Share& share : shares_) wanted += std::min(share.queue.size() + share.running, share.most);
        startThreads(wanted);
        own.queue.push_back(&task);
        added_.notify_one();
    }

    /// Waits until no thread has the task. True if none had taken it, and now none will.
    bool takeBack(Task& task) {
        std::unique_lock lock(mutex_);
        const bool wasQueued = task.isInPool_ && std::erase(shareOf(task).queue, &task) > 0;
        if (wasQueued) task.isInPool_ = false;
        released_.wait(lock, [&] { return !task.isInPool_; });
        return wasQueued;
    }

    bool waitFor(const Task& task, std::chrono::milliseconds time) {
        std::unique_lock lock(mutex_);
        return released_.wait_for(lock, time, [&] { return !task.isInPool_; });
    }

    /// A thread cannot take back its priority, so each ends after its task, and new ones take the rest.
    void replaceThreads() {
        const std::lock_guard lock(mutex_);
        ++generation_;
        threads_ = 0;
        added_.notify_all();
        std::size_t wanted = 0;
        for (const Share& share : shares_) wanted += std::min(share.queue.size() + share.running, share.most);
        startThreads(wanted);
    }

    std::atomic<bool> isLowered = false;
    std::atomic<int> yields = 0;
    static inline thread_local bool isServing = false;

private:
    struct Share {
        explicit Share(Priority priority) : most(mostRunning(priority)) {}
        std::size_t most;
        std::size_t running = 0;
        std::deque<Task*> queue;
    };

    Share& shareOf(const Task& task) { return shares_[static_cast<std::size_t>(task.priority_)]; }

    void startThreads(std::size_t wanted) {
        for (; threads_ < wanted; ++threads_) startThread([this, own = generation_] { serve(own); });
    }

    void serve(unsigned generation) {
        isServing = true;
        for (std::unique_lock lock(mutex_); generation == generation_;) {
            const auto share = std::ranges::find_if(
                shares_, [](const Share& each) { return !each.queue.empty() && each.running < each.most; });
            if (share == shares_.end()) {
                added_.wait(lock);
                continue;
            }
            Task& task = *share->queue.front();
            share->queue.pop_front();
            ++share->running;
            lock.unlock();
            if (isLowered) lowerThreadPriority(yields > 0);
            task.run();
            lock.lock();
            --share->running;
            task.isInPool_ = false;
            released_.notify_all();
        }
        added_.notify_one();  // its share has room again
    }

    std::mutex mutex_;
    std::condition_variable added_;
    std::condition_variable released_;
    std::array<Share, 3> shares_{Share(Priority::Urgent), Share(Priority::Normal), Share(Priority::Helping)};
    std::size_t threads_ = 0;
    unsigned generation_ = 0;
};

std::size_t workerCount() {
    static const auto count = static_cast<std::size_t>(std::clamp(coreCount(), 1, 32));
    return count;
}

std::size_t mostRunning(Priority priority) {
    // More than the cores, since a job may be long or wait for a disk: the system then shares the cores out.
    constexpr std::size_t kBeyondCores = 6;
    return workerCount() + (priority == Priority::Helping ? 0 : kBeyondCores);
}

void lowerPoolPriority() { ThreadPool::get().isLowered = true; }

PoolYields::PoolYields() { ++ThreadPool::get().yields; }

PoolYields::~PoolYields() {
    if (--ThreadPool::get().yields > 0) return;
    try {
        ThreadPool::get().replaceThreads();
    } catch (const std::exception&) {
        return;  // the next task tries again to start them
    }
}

bool PoolYields::slowsThisThread() { return ThreadPool::get().yields > 0 && !ThreadPool::isServing; }

Task::Task(Priority priority, Work work, std::function<void()> whenEnded)
    : priority_(priority), work_(std::move(work)), whenEnded_(std::move(whenEnded)), scratch_(Scratch::current()) {
    ThreadPool::get().add(*this);
}

Task::~Task() {
    cancel();
    ThreadPool::get().takeBack(*this);
}

void Task::wait() {
    if (ThreadPool::get().takeBack(*this)) run();
    if (failure_) std::rethrow_exception(failure_);
}

bool Task::waitFor(std::chrono::milliseconds time) { return ThreadPool::get().waitFor(*this, time); }

void Task::run() noexcept {
    try {
        const Scratch::Use use(std::move(scratch_));
        if (!stop_.stop_requested()) work_(stop_.get_token());
    } catch (...) {
        failure_ = std::current_exception();
    }
    work_ = nullptr;  // what it holds may be large, and is freed here and not on its owner's thread
    ended_ = true;
    if (whenEnded_) whenEnded_();
}

}  // namespace zs
