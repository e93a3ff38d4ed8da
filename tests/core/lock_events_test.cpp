// Releases that are recorded late, and under the wrong thread.
#include <fmt/core.h>

#include "core/analysis/locks.h"
#include "core/builder/lock_replay.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace lock_events_test {

using enum LockAction;

/// Files each release under the last to obtain the lock, as Tracy does, and gives each turn as `obtained-released`.
std::string turnsOf(const std::vector<LockEvent>& events) {
    ByteHeap heap;
    BlockStore store(heap);
    LockReplay replay(store, 4);
    std::size_t holder = 0;
    for (const auto& [time, user, action] : events) {
        if (action == Obtain) holder = user;
        replay.apply(time, action == Release ? holder : user, action);
    }
    std::string text;
    for (const Lock lock = replay.finish(kTimeLimit); const Lock::Acquisition& turn : lock.acquisitions)
        text += fmt::format("{}-{} ", turn.obtained, turn.released);
    return text;
}

TEST_CASE("turns that are taken while a release is late are each counted, at their own length") {
    CHECK(turnsOf({{0, 0, Obtain},
                   {10, 1, Obtain},
                   {11, 1, Release},
                   {19, 1, Wait},
                   {20, 1, Obtain},
                   {21, 1, Release},
                   {30, 2, Obtain},
                   {31, 2, Release},
                   {40, 1, Obtain},
                   {41, 0, Release},
                   {42, 1, Release}}) == "0-10 10-11 20-21 30-31 40-42 ");
}

TEST_CASE("a late thread's next event shows which release was its own") {
    CHECK(turnsOf({{0, 0, Obtain},
                   {10, 1, Obtain},
                   {11, 0, Release},
                   {20, 2, Obtain},
                   {21, 0, Wait},
                   {22, 1, Release},
                   {25, 2, Release}}) == "0-10 10-20 20-25 ");
}

TEST_CASE("a late release does not end the turn of a thread that takes a recursive lock again") {
    CHECK(turnsOf({{0, 0, Obtain},
                   {1, 0, Obtain},
                   {2, 0, Release},
                   {10, 1, Obtain},
                   {11, 0, Release},
                   {12, 1, Obtain},
                   {13, 1, Release},
                   {15, 1, Release}}) == "0-10 10-15 ");
}

TEST_CASE("property: however threads are interleaved, each turn at a mutex is counted once") {
    for (std::uint64_t seed = 1; seed <= 50; ++seed) {
        Random random(seed);
        enum Step : std::uint8_t { Asks, Takes, Unlocks, Records };
        std::array<Step, 4> next{};
        std::vector<LockEvent> events;
        std::ptrdiff_t turns = 0;
        bool isHeld = false;
        for (Nanos time = 0; time < 3000; ++time) {
            const auto user = static_cast<std::uint16_t>(random.below(4));
            const Step step = next[user];
            if ((step == Takes && isHeld) || (step == Records && random.below(1 + user * user * 3) != 0)) continue;
            if (step == Takes || step == Unlocks) isHeld = step == Takes;
            if (step != Unlocks) events.push_back({time, user, step == Asks ? Wait : step == Takes ? Obtain : Release});
            turns += step == Takes ? 1 : 0;
            next[user] = static_cast<Step>((step + 1) % 4);
        }
        CHECK(std::ranges::count(turnsOf(events), '-') == turns);
    }
}

}  // namespace lock_events_test
