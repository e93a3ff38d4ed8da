// Captures that grow in place, and those that let go of their past.
#include <fmt/format.h>

#include <sstream>

#include "core/builder/merge.h"
#include "core/formats/tracy/wire/recording.h"
#include "tests/support/busy_program.h"
#include "tests/support/saved.h"

using namespace zs;
using namespace zs::test;

namespace growth_test {

using tracy::wire::Field;
using tracy::wire::Kind;
using tracy::wire::Recording;

std::multiset<std::string> linesOf(const std::string& text) {
    std::multiset<std::string> lines;
    std::istringstream all(text);
    for (std::string line; std::getline(all, line);) lines.insert(line);
    return lines;
}

/// What SQL does not show: the sampled zones, the index and the turns at locks.
std::string restOf(const Trace& trace) {
    std::multiset<std::string> lines;
    std::map<SiteId, std::uint64_t> counts;
    for (const ZoneId id : allZones(trace)) {
        const Zone zone = trace.zone(id);
        ++counts[zone.facts.site];
        if (trace.site(zone.facts.site).isSampled())
            lines.insert(fmt::format("{} {} {}\n", zone.start, zone.duration, trace.name(zone.facts.site)));
    }
    for (const auto& [site, count] : counts)
        REQUIRE(trace.names.totals(site).count + trace.names.totals(site).unfinished == count);
    for (const Lock& lock : trace.locks) {
        for (const Lock::Acquisition& turn : lock.acquisitions)
            lines.insert(fmt::format("{} {}\n", turn.obtained, turn.released));
    }
    for (const Track& track : trace.tracks) {
        for (const MessageIndex index : track.messages) REQUIRE(&trace.track(trace.messages[index].thread) == &track);
    }
    return fmt::to_string(fmt::join(lines, ""));
}

TEST_CASE("property: every snapshot is what a load of the same bytes gives, whatever came late") {
    for (const std::uint32_t number : {82, 63, 40, 14}) {
        INFO(number);
        const tracy::wire::Protocol& protocol = *tracy::wire::findProtocol(number);
        BusyProgram program(number, number);
        Recording live(protocol);
        std::string bytes;
        std::vector<std::pair<Trace, std::string>> earlier;
        for (int second = 1; second <= 45; ++second) {
            // The silence is longer than a sample waits for its names.
            const bool answers = second == 2 || second == 40 || second == 45;
            const std::string more = program.next(answers);
            bytes += more;
            live.take(more);
            Trace now = second == 45 ? live.finish() : live.snapshot();
            if (!answers && second % 13 != 0) continue;
            Recording whole(protocol);
            whole.take(bytes);
            const Trace loaded = second == 45 ? whole.finish() : whole.snapshot();
            const std::string rows = rowsOf(now) + restOf(now);
            REQUIRE(bool(rows == rowsOf(loaded) + restOf(loaded)));
            if (answers) {
                std::multiset<std::string> allocations;
                for (const auto& entry : program.allocations) allocations.insert(entry.second);
                CHECK(bool(linesOf(ask(now, "SELECT ts, text FROM message")) == program.messages));
                CHECK(bool(linesOf(ask(now, "SELECT ts, cast_int!(value) FROM counters WHERE name = 'plot'")) ==
                           program.points));
                CHECK(bool(linesOf(ask(now, "SELECT ts, function FROM sample")) == program.samples));
                CHECK(bool(linesOf(ask(now, "SELECT ts, dur, size FROM allocation")) == allocations));
                CHECK(
                    ask(now,
                        "SELECT cast_int!(value) FROM counters WHERE name = 'Memory usage' ORDER BY id DESC LIMIT 1") ==
                    ask(now, "SELECT sum(size) FROM allocation WHERE dur < 0"));
                // Loading checks that all is in order, and a copy makes the sampled zones anew.
                CHECK(bool(rowsOf(loadText(saved(now))) == rowsOf(now)));
                CHECK(bool(restOf(excerptOf(now, {})) == restOf(now)));
            }
            earlier.emplace_back(std::move(now), rows);
        }
        for (const auto& [trace, rows] : earlier) CHECK(bool(rowsOf(trace) + restOf(trace) == rows));
    }
}

TEST_CASE("property: a recording that keeps only its last seconds has the same part of them as one that keeps all") {
    constexpr Nanos kKeep = 3'000'000'000;
    for (const std::uint32_t number : {82, 40, 14}) {
        INFO(number);
        BusyProgram program(number, number + 1);
        Recording all(*tracy::wire::findProtocol(number));
        Recording last(*tracy::wire::findProtocol(number));
        last.keep(kKeep);
        for (int second = 1; second <= 24; ++second) {
            const std::string bytes = program.next(second % 4 == 0);
            all.take(bytes);
            last.take(bytes);
            REQUIRE(last.takeToSend() == all.takeToSend());
            if (second % 8 != 0) continue;
            const Trace kept = last.snapshot();
            CHECK(kept.known().length() >= kKeep);
            CHECK(kept.known().length() < 2 * kKeep + kKeep / 4);
            const Excerpt part{.range = {last.now() - kKeep, last.now()}};
            // What stands in for the rest of an open zone's children may lie elsewhere in it.
            const auto rowsInPart = [&](const Trace& trace) {
                std::multiset<std::string> lines = linesOf(rowsOf(excerptOf(trace, part)));
                std::erase_if(lines, [](const std::string& line) { return line.starts_with(kOutsidePart); });
                return lines;
            };
            std::vector<std::string> different;
            std::ranges::set_symmetric_difference(rowsInPart(kept), rowsInPart(all.snapshot()),
                                                  std::back_inserter(different));
            CHECK(fmt::to_string(fmt::join(different, "\n")) == "");
            CHECK(bool(rowsOf(loadText(saved(kept))) == rowsOf(kept)));
        }
        CHECK(last.snapshot().strings.size() < all.snapshot().strings.size());
        CHECK(last.zoneCount() == all.zoneCount());
    }
}

TEST_CASE("a column and its forks each keep their own values when it is cut back, in every size of chunk") {
    Column<std::uint32_t> column;
    for (std::uint32_t value = 0; value < 2'200'000; ++value) column.push(value);
    const Column<std::uint32_t> before = column.fork();
    for (const std::size_t size : {2'100'000, 1'048'575, 5}) {
        column.truncate(size);
        column.push(7);
        CHECK(column[size - 1] == size - 1);
        CHECK(column.back() == 7);
        CHECK(before[size] == size);
    }
    CHECK(before.back() == 2'199'999);
}

TEST_CASE("a trigger fires once its name has come, and not for start-up") {
    WireScript script;
    Recording recording(tracy::wire::protocols()[0]);
    recording.watchFor({{{"", 100}}, {{"slow", 10}}, "out of m.*y"});
    script.thread(1).add(Kind::FrameMark, {{Field::Time, 1000}}).add(Kind::FrameMark, {{Field::Time, 1100}});
    script.begin(1100, 1).end(1110).begin(1110, 1).end(1121).begin(1130, 2).end(1190);
    recording.take(script.text("fine").add(Kind::Message, {{Field::Time, 1195}}).take());
    CHECK(recording.takeSightings().empty());
    script.location("slow").location("slower").add(Kind::FrameMark, {{Field::Time, 1201}});
    recording.take(script.text("Out of memory").add(Kind::Message, {{Field::Time, 1300}}).take());
    std::string seen;
    for (const auto& [of, time, text] : recording.takeSightings())
        seen += fmt::format("{} {} {};", raw(of), time.start, text);
    CHECK(seen == "1 1110 slow;0 1100 ;2 1300 Out of memory;");
}

TEST_CASE("sources and code are fetched from a program that gives them, and only its own parameters are set") {
    constexpr std::uint8_t kSendsCode = 4;
    std::string welcome = WireScript(82, kSendsCode).take();
    welcome[40] = 1;  // when it was built
    welcome[65] = 2;  // x86-64
    WireScript script;
    script.take();
    script.thread(1)
        .begin(1, 9)
        .add(Kind::Location, {{Field::File, 8}})
        .answer(Kind::String, 8, "/src/game.cpp")
        .answer(Kind::ThreadName, 1, "main");
    script.text("app").add(Kind::FrameCount, {{Field::Address, 65}, {Field::Size, 1}});
    script.text("spin")
        .add(Kind::SecondText, {}, "?")
        .add(Kind::StackFrame, {{Field::Address, 64}, {Field::Size, 2}})
        .add(Kind::Symbol, {{Field::Address, 64}});
    script.add(Kind::Parameter, {{Field::Id, 3}, {Field::Name, 7}, {Field::Format, 1}})
        .answer(Kind::String, 7, "Shadows");
    const std::string bytes = welcome + script.take();

    Recording recording(tracy::wire::protocols()[0]);
    recording.take(bytes);
    recording.setParameter(3, 1);
    recording.setParameter(4, 1);
    const std::string sent = recording.takeToSend();
    REQUIRE(sent.size() == 6 * 13);
    CHECK(sent.starts_with(bytesOf(char{6}, 1, 3, 0) + bytesOf(char{12}, 64, 0, 2) + bytesOf(char{14}, 14, 0, 0) +
                           "\x0F/src/game.cp\x0Fp"));
    CHECK(recording.parameters() ==
          std::vector<tracy::wire::Parameter>{{3, "Shadows", tracy::wire::Parameter::Kind::Switch, 1}});
    std::uint32_t id = 0;
    sent.copy(reinterpret_cast<char*>(&id), sizeof id, 5 * 13 + 1);
    recording.take(script.answer(Kind::SourceFile, id + 1, "of another")
                       .answer(Kind::SourceFile, id, "int main;")
                       .answer(Kind::Code, 64, "\x90\xC3")
                       .take());
    CHECK(recording.awaited().code == 0);
    const Trace trace = recording.finish();
    REQUIRE(trace.info.sourceFiles.size() == 1);
    CHECK(trace.strings[trace.info.sourceFiles.begin()->second] == "int main;");
    CHECK(trace.strings[trace.info.code.begin()->second.bytes] == "90c3");

    Recording without(tracy::wire::protocols()[0]);
    without.fetchesCode = false;
    without.take(bytes);
    CHECK(without.takeToSend().empty());
    CHECK(without.awaited().code == 0);
}

}  // namespace growth_test
