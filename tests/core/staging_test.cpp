#include "core/base/search.h"
#include "core/base/varint.h"
#include "core/builder/staged_runs.h"
#include "core/formats/common/protobuf.h"
#include "core/formats/system/event_log.h"
#include "tests/support/protobuf.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

TEST_CASE("property: varints of every length are those of a plain loop, and are read back") {
    Random random(1);
    std::vector<std::uint64_t> values{UINT64_MAX};
    for (int bits = 0; bits < 64; ++bits) {
        const std::uint64_t power = std::uint64_t{1} << bits;
        values.insert(values.end(),
                      {power - 1, power, power | static_cast<std::uint64_t>(random.scaled(std::min(bits, 62)))});
    }
    std::string all;
    for (const std::uint64_t value : values) {
        std::array<std::uint8_t, kMaxVarintBytes> bytes{};
        std::uint8_t* end = bytes.data();
        putVarint(end, value);
        CHECK(std::string(bytes.data(), end) == varint(value));
        all += varint(value);
    }
    std::vector<std::uint64_t> read;
    proto::forEachVarint({.id = 1, .isBytes = true, .bytes = all}, [&](std::uint64_t value) { read.push_back(value); });
    CHECK(read == values);
}

TEST_CASE("a search near a guess finds the same place from every guess") {
    for (unsigned answer = 3; answer <= 40; ++answer) {
        for (unsigned guess = 0; guess < 45; ++guess)
            REQUIRE(searchNear(3U, 40U, guess, [&](unsigned index) {
                        return index < 3 || index >= 40 ? throw index : index < answer;
                    }) == answer);
    }
}

TEST_CASE("property: staged runs come back as they went in") {
    Random random(2);
    const auto flip = [&] { return random.below(2) == 0; };
    const auto text = [&] { return static_cast<StringId>(random.scaled(31)); };
    StagedRuns staged;
    std::deque<Run> plain;
    for (int round = 0; round < 3000; ++round) {
        const Nanos start = random.scaled(60) * (flip() ? 1 : -1);
        staged.push(plain.emplace_back(
            Run{.time = {start, start + random.scaled(59)},
                .delay = random.scaled(60) - 1,
                .waker = flip() ? SystemThreadId::None : static_cast<SystemThreadId>(random.scaled(31)),
                .host = flip() ? TrackId::None : static_cast<TrackId>(random.scaled(31)),
                .endReason = text(),
                .endState = text(),
                .blockedIn = text(),
                .cpu = static_cast<std::uint16_t>(random.below(65536)),
                .priority = flip() ? std::optional(static_cast<std::int16_t>(random.below(300) - 100)) : std::nullopt,
                .waitedForIo = flip() ? std::optional(flip()) : std::nullopt,
                .seen = static_cast<Run::Seen>(random.below(4)),
                .readyByWakeup = flip(),
                .wokenFromIdle = flip(),
                .wokenInInterrupt = flip(),
                .endsWait = flip(),
                .waitIsCut = flip()}));
        if (random.below(20) != 0) continue;
        for (const Run& run : staged.take(random.below(std::ssize(plain) + 1))) {
            REQUIRE(run.time == plain.front().time);
            const Cells cells = cellsOf(run);
            REQUIRE(std::equal(cells.begin(), cells.begin() + std::ssize(schemaOf<Run>().columns),
                               cellsOf(plain.front()).begin()));
            plain.pop_front();
        }
        REQUIRE(staged.size() == plain.size());
    }
}

TEST_CASE("property: the log of kernel events drains in the order of a plain search for the next") {
    using system::Event;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random(seed);
        const system::Ties ties = seed % 2 == 0 ? system::Ties::ByCore : system::Ties::ByOffset;
        system::EventLog log(ties);
        std::vector<std::deque<Event>> cores(1 + random.below(20));
        for (std::uint64_t offset = 0; offset < 5000; ++offset) {
            const auto cpu = static_cast<std::uint16_t>(random.below(std::ssize(cores)));
            const Nanos time = cores[cpu].empty() ? random.below(500) : cores[cpu].back().time + random.below(4);
            log.add(cpu, cores[cpu].emplace_back(Event{.time = time, .offset = offset, .cpu = cpu}));
        }
        const auto nextOther = [](Nanos time) { return time / 10 * 10 + 10; };
        std::vector<std::uint64_t> expected;
        for (std::optional<Event> last; expected.size() < 5000; expected.push_back(last.value().offset)) {
            const auto rank = [&](const std::deque<Event>& core) {
                if (core.empty()) return std::tuple(kTimeLimit, true, std::uint64_t{0});
                const Event& next = core.front();
                if (ties == system::Ties::ByOffset) return std::tuple(next.time, true, next.offset);
                return std::tuple(next.time, !last || next.cpu != last->cpu || next.time > nextOther(last->time),
                                  std::uint64_t{next.cpu});
            };
            std::deque<Event>& core = *std::ranges::min_element(cores, {}, rank);
            last = core.front();
            core.pop_front();
        }
        std::vector<std::uint64_t> drained;
        log.drain(nextOther, [&](std::span<const Event> events) {
            for (const Event& event : events) drained.push_back(event.offset);
        });
        CHECK(drained == expected);
    }
}
