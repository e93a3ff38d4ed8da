#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include <map>
#include <set>

#include "tests/support/commands.h"
#include "tests/support/runs.h"

using namespace zs;
using namespace zs::test;

namespace {

std::vector<std::string> everyTrace() {
    std::vector<std::string> files{"tests/data/tracy/toygame-0.14.0.tracy", "tests/data/lmflow.json.gz",
                                   "tests/data/profiles.json"};
    if (!haveCorpus()) return files;
    const std::set<std::string> read{"chrome", "devtools", "perfetto", "qprofile", "systrace", "tracy"};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(kCorpus)) {
        const std::string path = entry.path().string();
        const bool isTrace = entry.is_regular_file() && read.contains(entry.path().parent_path().filename().string()) &&
                             !path.ends_with("expected.json");
#ifdef __SANITIZE_ADDRESS__
        // Thirty runs on a large file would take minutes there. Other tests load those once.
        if (isTrace && entry.file_size() > 30'000) continue;
#endif
        if (isTrace && !path.ends_with(".bin") && !path.ends_with(".cpp") && !path.ends_with(".md") &&
            !path.ends_with(".csv"))
            files.push_back(path);
    }
    return files;
}

std::string withoutLine(std::string text, std::string_view start) {
    const std::size_t at = text.find(start);
    return at == std::string::npos ? text : text.erase(at, text.find('\n', at) - at);
}

}  // namespace

TEST_CASE("corpus: every command gives the same output before and after conversion") {
    const TempFolder folder;
    const std::string copy = (folder.path / "copy.zscope").string();
    for (const std::string& file : everyTrace()) {
        INFO(file);
        REQUIRE(runCommand({"convert", file, "-o", copy, "--force"}).status == 0);
        for (std::vector<std::string> command : std::vector<std::vector<std::string>>{
                 {"info", "@"},
                 {"info", "@", "--json"},
                 {"zones", "@", "--csv"},
                 {"zones", "@", "--gpu"},
                 {"stats", "@", "--csv"},
                 {"stats", "@", "--gpu"},
                 {"stats", "@", "--range", "1ms..1s"},
                 {"find", "@", "e", "--json", "--group-by", "callstack"},
                 {"messages", "@", "--args", "--csv"},
                 {"tree", "@", "--csv"},
                 {"tree", "@", "--samples", "--folded"},
                 {"explain", "@", "--csv"},
                 {"explain", "@", "--frame", "worst", "--json"},
                 {"diff", file, "@", "--csv"},
                 {"query", "@", "--csv",
                  ("SELECT count(*), total(value), total(ts) FROM counter; SELECT total(slice_in * slice_out) FROM "
                   "flow;"
                   "SELECT state, sum(dur) FROM thread_state GROUP BY 1; SELECT cpu, sum(dur) FROM sched GROUP BY 1;"
                   "SELECT * FROM track; SELECT * FROM thread; SELECT * FROM process; SELECT * FROM allocation;"
                   "SELECT * FROM lock_event; SELECT * FROM frame; SELECT * FROM stats;"
                   "SELECT key, count(DISTINCT display_value) FROM args GROUP BY 1")}}) {
            const auto place = std::ranges::find(command, "@");
            *place = file;
            const CommandResult before = runCommand(command);
            *place = copy;
            const CommandResult after = runCommand(command);
            INFO(command[0]);
            const auto text = [&](const CommandResult& result) {
                return command[0] == "info" ? withoutLine(result.out, "format") : result.out;
            };
            REQUIRE(before.status <= 1);
            REQUIRE(before.status == after.status);
            REQUIRE((text(before) == text(after)));
            REQUIRE(before.err == absl::StrReplaceAll(after.err, {{copy, file}}));
        }
    }
}

TEST_CASE("corpus: exported JSON reads back to the same zones, messages, counters and flows") {
    const TempFolder folder;
    for (const std::string& file : everyTrace()) {
        INFO(file);
        const Trace original = loadTraceFile(file);
        const std::string copy = (folder.path / (original.zoneCount % 2 == 0 ? "copy.json" : "copy.json.gz")).string();
        const CommandResult result = runCommand({"convert", file, "-o", copy, "--force"});
        REQUIRE(result.status == (!original.hasTimes() ? 1 : 0));
        if (!original.hasTimes()) continue;
        const Trace trace = loadTraceFile(copy);
        const auto facts = [](const Trace& own) {
            std::map<std::string, std::multiset<std::string>> all;
            const auto nameOf = [&](ZoneId id) {
                return fmt::format("{}@{}", own.name(own.zone(id).facts.site), own.zone(id).start);
            };
            for (const ZoneId id : allZones(own)) {
                const Zone zone = own.zone(id);
                if (own.track(own.lane(id.lane).track()).kind == TrackKind::Sampled) continue;
                all["zones"].insert(fmt::format("{} {} {}", nameOf(id), zone.unfinished ? -1 : zone.duration,
                                                own.strings[zone.facts.category]));
                all["nesting"].insert(fmt::format("{} {}", nameOf(id), own.lane(id.lane).depth()));
            }
            for (const Message& message : own.messages)
                all["messages"].insert(
                    fmt::format("{} {} {}", message.time, own.strings[message.text], message.color.bits()));
            for (const Counter& counter : own.counters) {
                for (std::size_t index = 0; index < counter.points.size(); ++index)
                    all["counters"].insert(
                        fmt::format("{} {}", counter.points[index].time, counter.points[index].value));
            }
            for (const std::string& arrow : arrowsOf(own)) all["flows"].insert(arrow);
            return all;
        };
        auto after = facts(trace);
        for (const auto& [kind, before] : facts(original)) {
            std::vector<std::string> lost;
            std::ranges::set_difference(before, after[kind], std::back_inserter(lost));
            INFO(kind, ": ", lost.empty() ? "" : lost[0], " ", result.err);
            CHECK(after[kind].size() + lost.size() == before.size());
            CHECK(lost.size() == 0);
        }
        if (original.format == "chrome-json") {
            const char* query =
                "SELECT key, value_type, count(*), sum(length(display_value)) FROM args "
                "WHERE key LIKE 'args%' AND key NOT IN ('args.color', 'args.severity') GROUP BY 1, 2";
            CHECK((ask(trace, query) == ask(original, query)));
        }
    }
}

TEST_CASE("convert joins files, cuts out a part, and refuses what it should") {
    const TempFolder folder;
    const std::string first = folder.write("a.json", stepsWith(100) + zoneEvent("audio", 0, 50, 2));
    const std::string second = folder.write("b.json", "[" + zoneEvent("server", 7e6, 10));
    const std::string out = (folder.path / "out.zscope").string();
    const auto answer = [&](const char* query) { return ask(loadTraceFile(out), query); };
    REQUIRE(runCommand({"convert", first, second, "--align", "start", "-o", out}).status == 0);
    CHECK(answer("SELECT ts FROM slice WHERE name = 'server'") == "0\n");
    REQUIRE(runCommand({"convert", first, "--range", "0..6ms", "--thread", "1", "-o", out, "--force"}).status == 0);
    CHECK(answer("SELECT group_concat(name) FROM (SELECT name FROM slice ORDER BY ts)") == "step,draw,step,draw\n");

    std::filesystem::remove(out);
    CHECK(runCommand({"convert", first, "-o", folder.path / "out.txt"}).status == 2);
    CHECK(runCommand({"convert", "-o", out}).status == 2);
    CHECK(runCommand({"convert", first, "--thread", "nobody", "-o", out}).status == 1);
    CHECK(runCommand({"convert", first, "--range", "5s..6s", "-o", out}).status == 1);
    CHECK(runCommand({"convert", first, "-o", folder.path / "absent/out.zscope"}).err.find("No such file") !=
          std::string::npos);
    CHECK(runCommand({"convert", second, "-o", second}).status == 1);
    CHECK(readFile(second) == "[" + zoneEvent("server", 7e6, 10));
    CHECK(runCommand({"convert", "tests/data/tracy/toygame-0.14.0.tracy", "-o", folder.path / "demo.json"})
              .err.find("no place for") != std::string::npos);
}

TEST_CASE("a profile of a range has only the time inside it, and pprof's labels stay as they were") {
    const TempFolder folder;
    const std::string trace = folder.write("a.json", "[" + zoneEvent("long", 0, 1000) + zoneEvent("inner", 400, 300));
    for (const char* name : {"a.folded", "a.pb.gz"}) {
        REQUIRE(runCommand({"convert", trace, "--range", "300us..500us", "-o", folder.path / name}).status == 0);
        CHECK(ask(loadTraceFile(folder.path / name), "SELECT stack, weight FROM sample ORDER BY 1") ==
              "long|100000\nlong;inner|100000\n");
    }
    REQUIRE(runCommand({"convert", folder.path / "a.pb.gz", "-o", folder.path / "b.pb.gz"}).status == 0);
    CHECK(ask(loadTraceFile(folder.path / "b.pb.gz"), "SELECT DISTINCT name FROM sample JOIN thread USING(utid)") ==
          "thread=Thread 1\n");
}

TEST_CASE("an export names the source locations and the allocations that it loses") {
    const TempFolder folder;
    CHECK(runCommand({"convert", "assets/demo.tracy", "-o", folder.path / "a.json"}).err.find("source locations") !=
          std::string::npos);
    CHECK(runCommand({"convert", "assets/demo.tracy", "-o", folder.path / "a.pb.gz"}).err.find("allocations") !=
          std::string::npos);
}
