#pragma once

#include <deque>
#include <set>

#include "tests/support/traces.h"
#include "tests/support/wire_script.h"

namespace zs::test {

/// A client that sends a little of everything, some of it seconds late, and answers when it gets round to it. It
/// keeps a plain list of the rows that SQL should then give.
class BusyProgram {
public:
    BusyProgram(std::uint32_t protocol, std::uint64_t seed);

    /// The bytes of about a second. With `answersAll`, no name is left unknown.
    std::string next(bool answersAll);

    // Rows as ask() gives them.
    std::multiset<std::string> messages;  ///< ts|text
    std::multiset<std::string> points;  ///< ts|value
    std::multiset<std::string> samples;  ///< ts|function
    std::map<std::uint64_t, std::string> allocations;  ///< By time: ts|dur|size

    std::uint64_t now = 3'000'000'000;

private:
    using Kind = WireScript::Kind;
    using Field = WireScript::Field;

    /// No two are equal.
    std::uint64_t earlier();
    void zone();
    void message();
    void allocation();
    void lock();
    void sample();
    void contextSwitch();
    void gpuZone();
    void withStack(Kind kind, WireScript::Values values, Kind stack, std::uint8_t takes);
    void answerLater(std::uint64_t subject, std::function<void()> answer);

    const tracy::wire::Protocol& protocol_;
    Random random_;
    WireScript script_;
    std::uint32_t thread_ = 1;
    std::set<std::uint64_t> asked_;
    std::set<std::uint64_t> times_;
    std::deque<std::function<void()>> answers_;
    std::array<int, 4> depths_{};
    std::map<std::uint64_t, std::pair<std::uint64_t, std::uint64_t>> alive_;  // by address: the time and the size
    std::uint64_t holder_ = 0;
    std::array<std::uint64_t, 2> running_{};
    std::uint64_t queries_ = 0;
    std::deque<std::pair<std::uint64_t, std::uint64_t>> gpuTimes_;
    std::uint64_t lastGpuTime_ = 0;
};

/// Every table of events, with names in the place of ids.
std::string rowsOf(const Trace& trace);

}  // namespace zs::test
