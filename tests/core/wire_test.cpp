// The receiver's decoding, with no socket.
#include <fmt/core.h>
#include <re2/re2.h>

#include <bit>
#include <set>
#include <sstream>

#include "core/analysis/find.h"
#include "core/analysis/statistics.h"
#include "core/formats/tracy/wire/recording.h"
#include "core/model/growth.h"
#include "tests/support/saved.h"
#include "tests/support/traces.h"
#include "tests/support/wire_script.h"

using namespace zs;
using namespace zs::test;

namespace wire_test {

using tracy::wire::Field;
using tracy::wire::Kind;
using tracy::wire::Recording;

Trace traceOf(WireScript& script, std::uint32_t protocol = 82) {
    Recording recording(*tracy::wire::findProtocol(protocol));
    recording.take(script.take());
    return recording.finish();
}

TEST_CASE("corpus: the event tables agree with the protocol's description" * needsCorpus()) {
    std::istringstream lines(readFile(kCorpus / "../formats/tracy-wire.md"));
    const RE2 row(
        R"(\| (\w+) \| (\S+) \| (\S+) \| (\S+) \| (\S+) \| (\S+) \| (\S+) \| (\d+)(\S*) \| .* \| (\S*) \| (.*) \|)");
    int checked = 0;
    for (std::string line; std::getline(lines, line);) {
        std::string name;
        std::array<std::string, 6> types;
        int size = 0;
        std::string more;
        std::string clock;
        std::string takes;
        if (!RE2::FullMatch(line, row, &name, &types[5], &types[4], &types[3], &types[2], &types[1], types.data(),
                            &size, &more, &clock, &takes))
            continue;
        for (std::size_t version = 0; version < types.size(); ++version) {
            if (types[version] == "–") continue;
            const tracy::wire::Protocol& protocol = tracy::wire::protocols()[version];
            const tracy::wire::EventLayout layout = tracy::wire::eventsOf(protocol)[std::stoi(types[version])];
            INFO(name, " in ", protocol.number);
            CHECK(layout.kind != Kind::Unknown);
            CHECK(layout.size == size);
            CHECK((layout.masks[raw(Field::Length)] != 0) == !more.empty());
            CHECK(layout.lengthBias == (more.ends_with("256") ? 256 : 0));
            CHECK(std::string("  TSC").substr(raw(layout.clock), 1) ==
                  (clock.find_first_of("TSC") == 0 ? clock.substr(0, 1) : " "));
            CHECK((layout.timeBias == 0 || clock.ends_with('+')));
            CHECK(layout.takes == (takes.find("tstack") != std::string::npos ? 1 : 0) +
                                      (takes.find("sstack") != std::string::npos ? 2 : 0) +
                                      (takes.ends_with("pool") ? 4 : 0));
            ++checked;
        }
    }
    CHECK(checked == 682);
}

TEST_CASE("property: each snapshot of a growing capture is right, and stays so") {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Random random(seed);
        const tracy::wire::Protocol& protocol = tracy::wire::protocols()[seed - 1];
        WireScript script(protocol.number);
        Recording recording(protocol);
        struct Plain {
            int thread;
            std::size_t depth;
            Nanos start;
            Nanos end;
            int name;
        };
        std::vector<Plain> zones;
        std::array<std::vector<std::size_t>, 3> open;
        std::vector<std::pair<Trace, std::string>> earlier;
        std::set<int> named;
        Nanos now = 1;
        for (int round = 0; round < 12; ++round) {
            const int thread = static_cast<int>(random.below(3));
            script.thread(thread + 1);
            for (auto left = random.scaled(11); left >= 0; --left) {
                now += random.scaled(random.below(50) == 0 ? 35 : 18);
                if (!open[thread].empty() && random.below(5) < std::ssize(open[thread])) {
                    script.end(zones[open[thread].back()].end = now);
                    open[thread].pop_back();
                    continue;
                }
                const int name = static_cast<int>(random.below(2 + round));
                zones.push_back({thread + 1, open[thread].size(), now, -1, name});
                open[thread].push_back(zones.size() - 1);
                script.begin(now, 100 + name);
                if (named.insert(name).second) script.location(fmt::format("n{}", name));
            }
            recording.take(script.take());
            Trace trace = round == 11 ? recording.finish() : recording.snapshot();

            std::multiset<std::string> expected;
            std::map<std::string, SiteTotals> totals;
            for (const Plain& zone : zones) {
                expected.insert(
                    fmt::format("{} {} {} {} n{}", zone.thread, zone.depth, zone.start, zone.end, zone.name));
                if (zone.end >= 0)
                    totals[fmt::format("n{}", zone.name)].add({.count = 1, .total = zone.end - zone.start});
            }
            std::multiset<std::string> found;
            for (const ZoneId id : allZones(trace)) {
                const Zone zone = trace.zone(id);
                found.insert(fmt::format("{} {} {} {} {}", trace.track(trace.lane(id.lane).track()).tid.number,
                                         trace.lane(id.lane).depth(), zone.start, zone.unfinished ? -1 : zone.end(),
                                         trace.name(zone.facts.site)));
            }
            REQUIRE(found == expected);
            for (std::uint32_t site = 1; site < trace.sites.size(); ++site) {
                const SiteTotals& own = totals[std::string(trace.name(SiteId{site}))];
                CHECK(trace.names.totals(SiteId{site}).total == own.total);
                CHECK(findZones(trace, {{SiteId{site}}}).zones.size() == own.count);
            }
            for (const auto& [before, bytes] : earlier) {
                const ZoneId last = allZones(before).back();
                const ZoneId same = sameZoneIn(trace, before, last).value();
                CHECK(trace.zone(same).start == before.zone(last).start);
                CHECK((same == last || !keepsIds(before, trace)));
            }
            std::string bytes = saved(trace);
            earlier.emplace_back(std::move(trace), std::move(bytes));
        }
        for (const auto& [trace, bytes] : earlier) {
            CHECK(bool(saved(trace) == bytes));
            CHECK(bool(outline(loadText(bytes)) == outline(trace)));
        }
    }
}

TEST_CASE("a zone has its name once the answer comes, and two addresses of one place are one site") {
    WireScript script;
    Recording recording(tracy::wire::protocols()[0]);
    recording.take(script.thread(5).begin(10, 100).end(20).begin(30, 200).text("a").add(Kind::ZoneText).take());
    const Trace first = recording.snapshot();
    CHECK(first.isGrowing);
    CHECK(problemCounts(first).empty());
    recording.take(script.location("draw").location("draw").add(Kind::ZoneValue, {{Field::Value, 16}}).end(45).take());
    const std::string query = "SELECT name, dur FROM slice ORDER BY ts";
    CHECK(ask(recording.snapshot(), query) == "draw|10\ndraw|15\n");
    CHECK(ask(first, query) == "[unknown]|10\n[unknown]|-1\n");
    const Trace last = recording.finish();
    REQUIRE(computeStatistics(last).sites.size() == 1);
    CHECK(computeStatistics(last).sites[0].count == 2);
    CHECK(last.strings[last.note(last.zone(allZones(last)[1]).facts.note).text] == "a\n16 [0x10]");
}

TEST_CASE("a program's own mistakes are reported, and the capture goes on") {
    WireScript script;
    script.thread(5).end(5).add(Kind::ZoneValue).begin(100, 9).location("a").end(90).begin(200, 9);
    script.add(Kind::Free, {{Field::Time, 210}, {Field::Thread, 5}, {Field::Address, 64}});
    script.add(Kind::LockWait, {{Field::Time, 220}, {Field::Thread, 5}, {Field::Id, 3}});
    script.add(Kind::GpuTime).add(Kind::FrameImage, {{Field::Width, 8}, {Field::Height, 8}});
    script.add(Kind::PlotDouble, {{Field::Name, 8}, {Field::Time, 230}, {Field::Value, UINT64_MAX}});
    const Trace trace = traceOf(script);
    CHECK(trace.problems.count(problem::kBadValue) == 6);
    CHECK(problemCounts(trace).starts_with("end_without_begin=1 invalid_value"));
    CHECK(problemCounts(trace).ends_with("invalid_value=1 time_ran_backwards=1 unfinished_zone=1"));
    CHECK(ask(trace, "SELECT ts, dur FROM slice ORDER BY ts") == "100|0\n200|-1\n");
}

TEST_CASE("events that no recording has: crashes, discarded pools, power, vsync, scripts and split samples") {
    constexpr std::uint8_t kSplitAndHiddenSamples = 8 | 16;
    WireScript script(82, kSplitAndHiddenSamples);
    script.thread(5).add(Kind::PoolName, {{Field::Name, 40}});
    script.add(Kind::Allocate, {{Field::Time, 10}, {Field::Thread, 5}, {Field::Address, 64}, {Field::Size, 9}}, {},
               tracy::wire::TakesPool);
    script.add(Kind::FreeAll, {{Field::Time, 30}, {Field::Thread, 5}, {Field::Name, 40}})
        .answer(Kind::String, 40, "arena");
    for (const std::uint64_t time : {1000, 3000}) {
        script.add(Kind::SystemPower, {{Field::Time, time}, {Field::Value, 50}, {Field::Name, 41}});
        script.add(Kind::Vsync, {{Field::Time, time}, {Field::Id, 2}});
    }
    script.answer(Kind::String, 41, "package").add(Kind::ContextSwitch, {{Field::Time, 400}, {Field::NewThread, 5}});
    for (const auto& [time, address] : {std::pair(400, 1), {500, 1}, {500, 2}})
        script.add(Kind::StackPayload, {}, bytesOf(std::uint64_t(address)))
            .add(Kind::Sample, {{Field::Thread, 5}, {Field::Time, time}});
    script.text("app").add(Kind::FrameCount, {{Field::Address, 1}, {Field::Size, 2}});
    script.text("_mm_pause").add(Kind::SecondText, {}, "/include/xmmintrin.h").add(Kind::StackFrame);
    script.text("spin").add(Kind::SecondText, {}, "a.cpp").add(Kind::StackFrame);
    script.add(Kind::StackPayload, {}, bytesOf(std::uint64_t{1}));
    script.add(Kind::ScriptStackPayload, {},
               bytesOf(std::uint8_t{1}, 7, std::uint16_t{4}) + "tick" + bytesOf(std::uint16_t{5}) + "a.lua");
    script.add(Kind::ThreadStack)
        .add(Kind::CrashReport, {{Field::Time, 4000}, {Field::Name, 42}}, {}, tracy::wire::TakesThreadStack);
    const Trace trace = traceOf(script.answer(Kind::String, 42, "SIGSEGV"));

    const auto functions = [&](StackId stack) {
        std::string names;
        for (const StackFrame& frame : trace.stacks.unwind(stack))
            names += std::string(trace.strings[frame.function]) + " ";
        return names;
    };
    CHECK(problemCounts(trace).empty());
    CHECK(trace.memoryPools.at(0).allocations[0].freed == 30);
    CHECK(ask(trace, "SELECT value FROM counter c JOIN counter_track t ON t.id = c.track_id WHERE name = 'package'")
              .starts_with("25"));
    CHECK(trace.frameSets.at(1).name == "Vsync 2");
    CHECK(trace.frameSets[1].frames.range(0) == TimeRange{1000, 3000});
    CHECK(ask(trace, "SELECT is_wait FROM sample") == "0\n1\n");
    CHECK(functions(trace.timedSamples(trace.tracks[0])->samples[0].stack) == "spin [unknown] ");
    CHECK(trace.strings[trace.crash().value().reason] == "SIGSEGV");
    CHECK(functions(trace.crash()->stack) == "tick spin ");
}

TEST_CASE("GPU ticks are scaled, calibrated and unwrapped") {
    const auto run = [](float period, std::uint64_t flags, std::uint64_t first, std::uint64_t start,
                        std::uint64_t end) {
        WireScript script;
        script.thread(5).add(Kind::GpuContext, {{Field::Time, 1000},
                                                {Field::GpuTime, first},
                                                {Field::Value, std::bit_cast<std::uint32_t>(period)},
                                                {Field::Flags, flags}});
        script.add(Kind::GpuCalibration, {{Field::GpuTime, first + 100}, {Field::Time, 1400}, {Field::Value, 400}});
        script.add(Kind::GpuBegin, {{Field::Time, 1}, {Field::Query, 1}, {Field::Location, 9}})
            .add(Kind::GpuEnd, {{Field::Time, 2}, {Field::Query, 2}});
        script.add(Kind::GpuTime, {{Field::GpuTime, start}, {Field::Query, 1}})
            .add(Kind::GpuTime, {{Field::GpuTime, end - start}, {Field::Query, 2}});
        const Trace trace = traceOf(script);
        return trace.zone(allZones(trace).at(0)).range();
    };
    CHECK(run(2, 0, 0, 200, 300) == TimeRange{1400, 1600});
    CHECK(run(2, 1, 0, 200, 300) == TimeRange{1800, 2200});
    CHECK(run(1, 0, 0xFFFFFF00, 0xFFFFFFF0, 0x10) == TimeRange{1240, 1272});
    CHECK(run(1, 0, 1'700'000'000'000'000'001, 1'700'000'000'000'000'004, 1'700'000'000'000'000'009) ==
          TimeRange{1003, 1008});
}

TEST_CASE("no more questions are in flight than the program has room for, and names go first") {
    tracy::wire::Questions questions(*tracy::wire::findProtocol(64));
    for (std::uint64_t address = 0; address <= 10'000; ++address)
        questions.ask(tracy::wire::Query::StackFrame, address);
    const std::string slow = questions.takeToSend();
    CHECK(slow.size() == 4094 * 13);
    CHECK(slow.starts_with(bytesOf(std::uint8_t{9}, std::uint64_t{1}, 0)));
    for (std::uint64_t address = 1; address <= 10'000; ++address)
        questions.ask(tracy::wire::Query::String, address % 5000);
    CHECK(questions.takeToSend().size() == 4094 * 13);
    CHECK(questions.takeToSend().empty());
    questions.answered(tracy::wire::Query::StackFrame, 1);
    CHECK(questions.takeToSend() == bytesOf(std::uint8_t{1}, std::uint64_t{4095}, 0));
    CHECK(questions.unanswered() == 9999 + 4999);
}

}  // namespace wire_test
