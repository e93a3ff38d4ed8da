#pragma once

#include <functional>
#include <random>
#include <variant>

#include "tests/bench/demo/recording.h"

namespace zs::demo {

/// It uses none of the library's distributions, since their results differ between libraries.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    std::int64_t between(std::int64_t least, std::int64_t most) {
        return least + static_cast<std::int64_t>(engine_() % static_cast<std::uint64_t>(most - least + 1));
    }
    /// As real timings are: most close to the usual one, and a few well above it.
    Nanos near(Nanos usual) {
        Nanos time = usual * 88 / 100;
        for (int roll = 0; roll < 3; ++roll) time += between(0, usual * 8 / 100);
        return between(0, 24) == 0 ? time + between(0, std::min(usual / 3, 300 * kMicro)) : time;
    }

private:
    std::mt19937_64 engine_;
};

/// Each `post` lets one `await` pass. Only the machine changes it.
struct Semaphore {
    int count = 0;
    std::vector<std::size_t> waiters;
};

/// Where and when a thread came to a step.
struct Moment {
    Nanos time = 0;
    std::size_t thread = 0;
    Stack stack;
};

/// What a thread will do, in order. How long that takes depends on the machine, and on the other threads.
class Script {
public:
    /// A place with a name is a zone too.
    struct Enter {
        Place place;
        std::string text;
    };
    struct Leave {};
    struct Work {
        Nanos time = 0;
    };
    struct Sleep {
        std::function<Nanos(Nanos now)> until;
        Leaving leaving = Leaving::ToSleep;
    };
    struct Await {
        Semaphore* semaphore = nullptr;
    };
    struct Post {
        Semaphore* semaphore = nullptr;
    };
    using Note = std::function<void(const Moment&)>;
    using Step = std::variant<Enter, Leave, Work, Sleep, Await, Post, Note>;

    explicit Script(Dice& dice) : dice_(dice) {}

    void call(const Place& place, const std::function<void()>& body, std::string text = {}) {
        steps_.emplace_back(Enter{place, std::move(text)});
        work(4 * kMicro);
        body();
        work(3 * kMicro);
        steps_.emplace_back(Leave{});
        work(2 * kMicro);
    }
    /// A call that only works, some of the time in helpers that samples alone can see.
    void compute(const Place& place, Nanos usual, const std::vector<Place>& helpers = {}) {
        const Nanos share = usual / (std::ssize(helpers) + 1);
        call(place, [&] {
            work(share);
            for (const Place& helper : helpers) compute(helper, share);
        });
    }
    void work(Nanos usual) { steps_.emplace_back(Work{dice_.near(usual)}); }
    void sleep(Sleep how) { steps_.emplace_back(std::move(how)); }
    void sleepFor(Nanos usual, Leaving leaving = Leaving::ToSleep) {
        sleep({[time = dice_.near(usual)](Nanos now) { return now + time; }, leaving});
    }
    void await(Semaphore& semaphore) { steps_.emplace_back(Await{&semaphore}); }
    void post(Semaphore& semaphore) {
        steps_.emplace_back(Post{&semaphore});
        work(5 * kMicro);
    }
    /// Takes no time; for what the program itself tells the profiler.
    void note(Note action) { steps_.emplace_back(std::move(action)); }

    [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }

private:
    Dice& dice_;
    std::vector<Step> steps_;
};

}  // namespace zs::demo
