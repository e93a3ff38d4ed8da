#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "tests/support/commands.h"
#include "tests/support/random_traces.h"

using namespace zs;
using namespace zs::test;

namespace {

TimeRange randomRangeIn(TimeRange bounds, Random& random) {
    const Nanos start = bounds.start + random.below(bounds.length());
    return {start, start + 1 + random.below((bounds.end - start) / (1 + random.below(8)) + 1)};
}

/// As `--range` wants it, counted from the trace's own start.
std::string rangeText(const Trace& trace, TimeRange range) {
    return fmt::format("{}ns..{}ns", range.start - trace.bounds.start, range.end - trace.bounds.start);
}

/// What SQL says of all that touches `range`. A span with no end has `dur` -1.
std::vector<std::string> partQueries(TimeRange range) {
    const std::string touches = fmt::format("ts <= {} AND (dur = -1 OR ts + dur > {})", range.end, range.start);
    const std::string inside = fmt::format("ts BETWEEN {} AND {}", range.start, range.end);
    const auto of = [](const char* columns, const char* table, const std::string& condition) {
        return fmt::format("SELECT {0} FROM {1} WHERE {2} ORDER BY {0}", columns, table, condition);
    };
    return {of("ts, dur, name, depth, self_dur, running_dur, label, text, src_line, EXTRACT_ARG(arg_set_id, 'args.id')",
               "slice", touches + " AND name != '(outside the part)'"),
            of("ts, text, severity, stack", "message", inside),
            of("ts, name, value", "counters", inside + " AND name NOT LIKE 'Memory usage%'"),
            of("ts, dur, frame_set, name, is_whole", "frame", touches),
            of("ts, dur, lock_event.name, state, tid", "lock_event JOIN thread USING(utid)", touches),
            of("ts, dur, size, address, stack", "allocation", touches),
            of("ts, stack, tid", "sample JOIN thread USING(utid)", inside),
            of("ts, dur, cpu, tid, end_state", "sched JOIN thread USING(utid)", touches + " AND tid != 0"),
            of("ts, dur, state, t.tid, w.tid",
               "thread_state JOIN thread t USING(utid) LEFT JOIN thread w ON w.utid = waker_utid",
               touches + fmt::format(" AND t.utid IN (SELECT utid FROM sched WHERE {})", touches)),
            fmt::format("SELECT a.ts, a.name, b.ts, b.name FROM flow JOIN slice a ON a.id = slice_out JOIN slice b ON "
                        "b.id = slice_in WHERE a.{0} AND b.{0} ORDER BY 1, 2, 3, 4",
                        inside)};
}

/// In no order: rows that tie may come in another.
std::multiset<std::string> rowsOf(const std::string& csv) {
    std::multiset<std::string> rows;
    std::istringstream lines(csv);
    for (std::string line; std::getline(lines, line);) {
        // A stand-in for zones beyond an edge may touch that edge.
        if (!line.starts_with("(outside the part)")) rows.insert(line);
    }
    return rows;
}

void checkParts(const std::string& file, Random& random, int count) {
    const TempFolder folder;
    const std::string cut = (folder.path / "part.zscope").string();
    const Trace whole = loadTraceFile(file);
    for (int round = 0; round < count; ++round) {
        TimeRange range = randomRangeIn(whole.bounds, random);
        range.end = std::min(range.end, whole.bounds.end);
        INFO(file, " ", rangeText(whole, range));
        REQUIRE(runCommand({"convert", file, "--range", rangeText(whole, range), "-o", cut, "--force"}).status == 0);
        const Trace part = loadTraceFile(cut);
        for (const std::string& query : partQueries(range)) {
            INFO(query);
            REQUIRE(ask(part, query) == ask(whole, query));
        }
        for (const std::vector<std::string>& command :
             std::vector<std::vector<std::string>>{{"zones"},
                                                   {"stats"},
                                                   {"stats", "--gpu"},
                                                   {"messages"},
                                                   {"find", "n", "--group-by", "name"},
                                                   {"find", "n", "--self", "--group-by", "name"},
                                                   {"tree"},
                                                   {"tree", "--bottom-up"},
                                                   {"tree", "--running"},
                                                   {"tree", "--samples"}}) {
            const auto answer = [&](const std::string& path, const Trace& trace) {
                std::vector<std::string> words{command[0], path, "--csv", "--range", rangeText(trace, range)};
                words.insert(words.end(), command.begin() + 1, command.end());
                std::multiset<std::string> rows = rowsOf(runCommand(words).out);
                return rows.size() > 1 ? rows : std::multiset<std::string>();  // a heading alone says nothing
            };
            INFO(command.front(), " ", command.back());
            std::vector<std::string> differing;
            std::ranges::set_symmetric_difference(answer(cut, part), answer(file, whole),
                                                  std::back_inserter(differing));
            INFO((differing.empty() ? "" : differing.front() + " / " + differing.back()));
            REQUIRE(differing.empty());
        }
    }
}

}  // namespace

TEST_CASE("property: for what lies in a random part, the commands give the whole trace's answers") {
    const TempFolder folder;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Random random(seed);
        checkParts(folder.write("a.json", randomJson(random, 300)), random, 3);
        checkParts(folder.write("a.txt", randomFtrace(random)), random, 3);
    }
    Random random(0);
    checkParts("tests/data/tracy/toygame-0.14.0.tracy", random, 2);
}

TEST_CASE("corpus: random parts of real traces give the whole trace's answers" * needsCorpus()) {
    Random random(1);
    for (const char* name : {"tracy/game-0.14.0.tracy", "tracy/system-0.14.0.tracy", "systrace/camera.systrace",
                             "chrome/pytorch-kineto-rocm-mi250.json"})
        checkParts((kCorpus / name).string(), random, 2);
}

TEST_CASE("property: the bytes of a part hold the text of what touches its range, and no other") {
    const TempFolder folder;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Random random(seed);
        const std::string file = folder.write("a.json", randomJson(random, 300) + R"(
            {"ph":"M","name":"process_name","pid":2,"args":{"name":"secret process"}},
            {"ph":"M","name":"thread_name","pid":1,"tid":9,"args":{"name":"secret thread"}},
            {"ph":"b","name":"secret://url","id":1,"ts":5000,"pid":1,"tid":9},
            {"ph":"C","name":"secret counter","ts":5000,"pid":1,"args":{"v":1}},
            {"ph":"X","name":"late","ts":5000,"dur":1,"pid":2,"tid":2,"args":{"secret key":"secret value"},"stack":["secret frame"]},
            {"ph":"X","name":"late","ts":"secret","pid":2,"tid":2,"cname":"secret"}])");
        const Trace whole = loadTraceFile(file);
        const TimeRange range = randomRangeIn({whole.bounds.start, 300'000}, random);
        for (const char* name : {"part.zscope", "part.json"}) {
            REQUIRE(
                runCommand({"convert", file, "--range", rangeText(whole, range), "-o", folder.path / name, "--force"})
                    .status == 0);
            const std::string bytes = readFile(folder.path / name);
            CHECK(bytes.find("secret") == std::string::npos);
            for (const ZoneId id : allZones(whole)) {
                const Zone zone = whole.zone(id);
                for (const Arg& arg : whole.args.list(zone.facts.args))
                    REQUIRE((bytes.find(arg.value.toString(whole.strings)) != std::string::npos) ==
                            (zone.start <= range.end && zone.end() >= range.start));
            }
            for (const Message& message : whole.messages)
                REQUIRE((bytes.find(whole.strings[message.text]) != std::string::npos) == range.contains(message.time));
        }
    }
}

TEST_CASE("a part of some threads holds no picture, and nothing of the machine or the other threads") {
    const TempFolder folder;
    const Trace whole = loadTraceFile("tests/data/tracy/toygame-0.14.0.tracy");
    REQUIRE(whole.frameImages.size() > 0);
    const Track& main = *std::ranges::max_element(
        whole.tracks, {}, [](const Track& track) { return track.kind == TrackKind::Thread ? track.zoneCount : 0; });
    const std::string cut = (folder.path / "part.zscope").string();
    REQUIRE(runCommand({"convert", "tests/data/tracy/toygame-0.14.0.tracy", "--thread", std::to_string(main.tid.number),
                        "-o", cut})
                .status == 0);
    const Trace part = loadTraceFile(cut);
    CHECK(part.frameImages.size() == 0);
    CHECK(part.threadCount() == 1);
    CHECK(part.info.sourceFiles.empty());
    CHECK(part.info.properties.size() == 1);
}

TEST_CASE("a part has the frames of its own threads only, so that no other is blamed for one") {
    const TempFolder folder;
    const auto setsOf = [&](const char* thread) {
        const std::string cut = (folder.path / "part.zscope").string();
        REQUIRE(
            runCommand({"convert", "tests/data/tracy/toygame-0.14.0.tracy", "--thread", thread, "-o", cut, "--force"})
                .status == 0);
        return ask(loadTraceFile(cut), "SELECT count(*) > 0 FROM frame WHERE frame_set = 'Frames'");
    };
    CHECK(setsOf("Main thread") == "1\n");
    CHECK(setsOf("Worker 1") == "0\n");
}

TEST_CASE("in a JSON part, async zones and zones that overlap keep their self times") {
    const TempFolder folder;
    const std::string file = folder.write(
        "a.json",
        "[" + zoneEvent("first", 0, 100) + zoneEvent("child", 1, 12) + zoneEvent("second", 10, 100) +
            zoneEvent("late", 70, 35) +
            R"({"ph":"b","name":"req","cat":"c","id":1,"ts":0},{"ph":"b","name":"dns","cat":"c","id":1,"ts":5},
        {"ph":"e","name":"dns","cat":"c","id":1,"ts":9},{"ph":"e","name":"req","cat":"c","id":1,"ts":50}])");
    REQUIRE(runCommand({"convert", file, "--range", "20us..30us", "-o", folder.path / "part.json"}).status == 0);
    const char* query = "SELECT name, self_dur FROM slice WHERE name IN ('first', 'second', 'req') ORDER BY 1";
    CHECK(ask(loadTraceFile(folder.path / "part.json"), query) == ask(loadTraceFile(file), query));
}

TEST_CASE("Explain says that the time of a cut zone lies outside the part") {
    const TempFolder folder;
    std::string text = "[";
    for (int step = 0; step < 9; ++step)
        text += zoneEvent("step", step * 100, 50) + zoneEvent("draw", step * 100 + 1, 40);
    const std::string file = folder.write(
        "a.json", text + zoneEvent("step", 900, 2050) + zoneEvent("draw", 901, 40) + zoneEvent("collect", 945, 2000));
    for (const char* name : {"part.zscope", "part.json"}) {
        const std::string cut = (folder.path / name).string();
        REQUIRE(runCommand({"convert", file, "--range", "..943us", "-o", cut}).status == 0);
        CHECK(readFile(cut).find("collect") == std::string::npos);
        const auto parts = nlohmann::json::parse(runCommand({"explain", cut, "--zone", "step", "--json"}).out)["parts"];
        REQUIRE(parts.size() == 1);
        CHECK(parts[0]["cause"] == "outside");
        CHECK(parts[0]["excess_ns"] == 2'000'000);
    }
}
