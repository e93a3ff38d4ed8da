#include "tests/support/random_traces.h"

#include <fmt/core.h>

#include <array>
#include <map>

namespace zs::test {

std::string randomJson(Random& random, int micros) {
    std::string text = "[";
    std::array<int, 3> depths{};
    std::array<std::int64_t, 3> lastBegin{-1, -1, -1};
    int zones = 0;
    int flows = 0;
    int flowsEnded = 0;
    for (std::int64_t now = 0; now < micros || depths != std::array<int, 3>{}; now += random.below(3)) {
        const std::int64_t thread = random.below(3);
        const auto add = [&](char phase, const std::string& more) {
            text += fmt::format(R"({{"ph":"{}","ts":{},"pid":1,"tid":{}{}}},)", phase, now, thread + 1, more);
        };
        const std::int64_t choice = now < micros ? random.below(10) : 0;
        if (choice < 4 && depths[thread] > 0) {
            --depths[thread];
            add('E', "");
        } else if (choice >= 4 && choice < 8) {
            ++depths[thread];
            lastBegin[thread] = now;
            add('B', fmt::format(R"(,"name":"n{}","args":{{"id":"zone-{}."}})", random.below(4), zones++));
        } else if (choice == 8) {
            add('i', fmt::format(R"(,"name":"note-{}.")", now));
        } else if (choice == 9) {
            add('C', fmt::format(R"(,"name":"level","args":{{"level":{}}})", random.below(100)));
        }
        if (now >= micros || depths[thread] == 0 || random.below(3) > 0) continue;
        if (flows == flowsEnded) add('s', fmt::format(R"(,"name":"job{0}","cat":"queue","id":{0})", ++flows));
        else add('f', fmt::format(R"(,"name":"job{0}","cat":"queue","id":{0},"bp":"e")", ++flowsEnded));
    }
    return text;
}

std::string randomFtrace(Random& random) {
    std::string text = "# tracer: nop\n";
    std::array<std::int64_t, 2> running{};
    std::map<std::int64_t, int> depths;
    for (int now = 1; now <= 400; ++now) {
        const std::int64_t cpu = random.below(2);
        const std::int64_t tid = running[cpu];
        const std::int64_t other = random.below(6);
        const auto add = [&](const std::string& event) {
            text += fmt::format("  t{0}-{0} ({1}) [00{2}] ...1 1.{3:06}: {4}\n", tid, tid == 0 ? "-----" : "1", cpu,
                                now, event);
        };
        const std::int64_t choice = random.below(6);
        if (choice == 0 && other != tid && (other == 0 || other != running[1 - cpu])) {
            add(
                fmt::format("sched_switch: prev_comm=t{0} prev_pid={0} prev_prio=120 prev_state={1} ==> next_comm=t{2} "
                            "next_pid={2} next_prio=120",
                            tid, "SRD"[random.below(3)], other));
            running[cpu] = other;
        } else if (choice == 1 && other != 0) {
            add(fmt::format("sched_waking: comm=t{0} pid={0} prio=120 target_cpu=000", other));
        } else if (choice >= 2 && tid != 0) {
            const bool ends = choice >= 4 && depths[tid] > 0;
            depths[tid] += ends ? -1 : 1;
            add(ends ? "tracing_mark_write: E|1" : fmt::format("tracing_mark_write: B|1|n{}", random.below(3)));
        }
    }
    return text;
}

}  // namespace zs::test
