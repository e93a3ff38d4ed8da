#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <memory>
#include <stop_token>

namespace zs {

class Scratch;

/// A free thread takes the earliest of these that has work. Each has its own share of the pool, so no amount of work
/// of one priority keeps another waiting.
enum class Priority : std::uint8_t {
    Urgent,  ///< Short work that someone is waiting for.
    Normal,
    Helping,  ///< Part of another's work, which its owner does itself if no thread is free.
};

/// The cores that this process may run on.
std::size_t workerCount();
/// How many tasks of a priority run at once. More wait, in the order in which they came.
std::size_t mostRunning(Priority priority);
/// From now on the pool's threads let other threads go first when the cores are full.
void lowerPoolPriority();

/// While one lives, the pool gets only the time that no other thread wants: on a full machine, a live capture's
/// connection and the program that it comes from go before the panels.
class PoolYields {
public:
    PoolYields();
    PoolYields(const PoolYields&) = delete;
    PoolYields& operator=(const PoolYields&) = delete;
    ~PoolYields();

    /// Whether this thread would be held up by helpers from the pool, and not helped.
    static bool slowsThisThread();
};

/// Work on the program's one pool of threads. It uses the Scratch of the thread that made it.
class Task {
public:
    using Work = std::function<void(const std::stop_token&)>;

    /// `whenEnded` must not throw. It is called once ended() is true, also after cancel().
    Task(Priority priority, Work work, std::function<void()> whenEnded = {});
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    /// Cancels it, and waits if it is running.
    ~Task();

    /// If it has not started it never will. If it has, its token asks it to stop.
    void cancel() { stop_.request_stop(); }
    [[nodiscard]] bool ended() const { return ended_; }
    /// Runs it here if no thread has taken it, so a task may wait for another. Throws what the work threw.
    void wait();
    /// Whether it ended in that time.
    bool waitFor(std::chrono::milliseconds time);

private:
    friend class ThreadPool;
    void run() noexcept;

    Priority priority_;
    Work work_;
    std::function<void()> whenEnded_;
    std::shared_ptr<Scratch> scratch_;
    std::stop_source stop_;
    std::exception_ptr failure_;
    std::atomic<bool> ended_ = false;
    bool isInPool_ = true;  // queued, or with one of the pool's threads; under the pool's lock
};

}  // namespace zs
