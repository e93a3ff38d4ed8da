#include <deque>
#include <latch>

#include "core/base/error.h"
#include "core/io/parallel.h"
#include "core/io/scratch.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

/// Takes every thread that a priority may have, until it is destroyed.
class FullShare {
public:
    explicit FullShare(Priority priority) : started_(static_cast<std::ptrdiff_t>(mostRunning(priority))) {
        while (tasks_.size() < mostRunning(priority)) {
            tasks_.emplace_back(priority, [this](const std::stop_token& stop) {
                started_.count_down();
                while (!stop.stop_requested()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
            });
        }
        started_.wait();
    }

private:
    std::latch started_;
    std::deque<Task> tasks_;
};

/// Unlike wait(), it leaves the work to the pool.
void awaitPool(Task& task) {
    while (!task.waitFor(std::chrono::seconds(1))) {
    }
}

}  // namespace

TEST_CASE("threads: an urgent task runs while long ones fill the pool, and a queued one runs after them") {
    std::optional<FullShare> busy(Priority::Normal);
    std::string order;
    Task queued(Priority::Normal, [&](const std::stop_token&) { order += " queued"; });
    Task urgent(Priority::Urgent, [&](const std::stop_token&) { order += "urgent"; });
    awaitPool(urgent);
    CHECK(!queued.ended());
    busy.reset();
    awaitPool(queued);
    CHECK(order == "urgent queued");
}

TEST_CASE("threads: a queued task that is cancelled or destroyed never runs") {
    std::optional<FullShare> busy(Priority::Normal);
    int runs = 0;
    bool wasTold = false;
    const auto work = [&](const std::stop_token&) { ++runs; };
    std::optional<Task> destroyed(std::in_place, Priority::Normal, work);
    Task cancelled(Priority::Normal, work, [&] { wasTold = true; });
    cancelled.cancel();
    destroyed.reset();
    busy.reset();
    awaitPool(cancelled);
    CHECK(runs == 0);
    CHECK(wasTold);
}

TEST_CASE("threads: nested loops and waits finish, also when no thread is free to help") {
    for (const bool isFull : {false, true}) {
        std::optional<FullShare> busy;
        if (isFull) busy.emplace(Priority::Helping);
        std::atomic<std::size_t> sum = 0;
        parallelFor(20, [&](std::size_t outer, std::size_t) {
            Task(Priority::Helping, [&](const std::stop_token&) {
                parallelFor(50, [&](std::size_t inner, std::size_t) { sum += outer * 50 + inner; });
            }).wait();
        });
        CHECK(sum.load() == 999 * 1000 / 2);
    }
}

TEST_CASE("threads: an exception reaches the thread that waits for the task or runs the loop") {
    Task task(Priority::Normal, [](const std::stop_token&) {
        parallelFor(100, [](std::size_t index, std::size_t) {
            if (index == 57) throw Error("at 57");
        });
    });
    awaitPool(task);
    CHECK_THROWS_WITH(task.wait(), "at 57");
}

TEST_CASE("threads: a task has the scratch file of the thread that made it, and lets go of it") {
    const TempFolder folder;
    const auto scratch = std::make_shared<Scratch>(folder.path, 0);
    const auto seenByTask = [] {
        const Scratch* seen = nullptr;
        Task task(Priority::Normal, [&](const std::stop_token&) { seen = Scratch::current().get(); });
        awaitPool(task);
        return seen;
    };
    {
        const Scratch::Use use(scratch);
        CHECK(seenByTask() == scratch.get());
    }
    CHECK(seenByTask() == nullptr);
    CHECK(scratch.use_count() == 1);
}
