#include <csignal>
#include <future>

#include "tests/support/commands.h"
#include "tests/support/fake_client.h"
#include "tests/support/system.h"
#include "tests/support/tracy_answers.h"
#include "tests/support/wire_script.h"

using namespace zs;
using namespace zs::test;

TEST_CASE("live: capture saves when the program exits") {
    const TempFolder folder;
    const std::string target = (folder.path / "out.zscope").string();
    const FakeClient client({}, readFile("tests/data/tracy/ondemand-0.14.0.client.bin").substr(1));
    const CommandResult result = runCommand({"capture", client.address().text(), "-o", target});
    CHECK(result.status == 0);
    CHECK(result.out.starts_with("Saved "));
    const Trace trace = loadTraceFile(target);
    CHECK(trace.file != nullptr);
    checkTracyAnswers(trace, "tests/data/tracy/ondemand-0.14.0.expected.json", false);
}

TEST_CASE("live: capture saves after --seconds, and at Ctrl+C") {
    const TempFolder folder;
    const std::string target = (folder.path / "out.zscope").string();
    FakeClient client({});
    client.send(WireScript(82, 0, "a\x1b[2J")
                    .thread(1)
                    .begin(5, 9)
                    .location("draw")
                    .end(8)
                    .answer(WireScript::Kind::ThreadName, 1, "main")
                    .take());
    std::vector<std::string> arguments{"capture", client.address().text(), "-o", target};
    std::future<void> interrupting;
    SUBCASE("time") { arguments.insert(arguments.end(), {"--seconds", "1"}); }
    SUBCASE("interrupt") {
        interrupting = std::async(std::launch::async, [&] {
            if (eventually([&] { return std::filesystem::exists(target); })) std::raise(SIGINT);
        });
    }
    const CommandResult result = runCommand(arguments);
    CHECK(result.status == 0);
    CHECK(result.err.starts_with("Capturing a\\x1b[2J (pid 77)"));
    CHECK(ask(loadTraceFile(target), "SELECT name, dur FROM slice") == "draw|3\n");
    CHECK(problemCounts(loadTraceFile(target)).empty());
}

TEST_CASE("live: a program that dies at once does not replace an earlier capture, and a crash is reported") {
    const TempFolder folder;
    const std::string target = folder.write("out.zscope", "earlier");
    const auto capture = [&](WireScript& script) {
        return runCommand({"capture", FakeClient({}, script.take()).address().text(), "-o", target, "--force"});
    };
    WireScript silent;
    const CommandResult nothing = capture(silent);
    CHECK(nothing.status == 1);
    CHECK(nothing.err.find("stays as it was") != std::string::npos);
    CHECK(readFile(target) == "earlier");

    WireScript crashing;
    crashing.thread(1).begin(5, 9).location("draw").end(8);
    crashing.add(WireScript::Kind::CrashReport, {{WireScript::Field::Time, 9}, {WireScript::Field::Name, 0x50}}, {},
                 tracy::wire::TakesThreadStack);
    const CommandResult crashed = capture(crashing.answer(WireScript::Kind::String, 0x50, "Segmentation fault.\n"));
    CHECK(crashed.status == 0);
    CHECK(crashed.err.find("the program crashed: Segmentation fault.") != std::string::npos);
    CHECK(loadTraceFile(target).zoneCount == 1);
}

TEST_CASE("capture refuses before it spends the program's one connection, and keeps an earlier file") {
    const TempFolder folder;
    const std::string target = folder.write("out.zscope", "earlier");
    const FakeClient client({});
    const std::string address = client.address().text();
    CHECK(runCommand({"capture", address, "-o", folder.path / "out.json"}).status == 2);
    CHECK(runCommand({"capture", address, "-o", target, "--seconds", "soon"}).status == 2);
    CHECK(runCommand({"capture", "a:b", "-o", target}).status == 2);
    CHECK(runCommand({"capture", address, "-o", folder.path / "missing/out.zscope"}).err.find("cannot write") !=
          std::string::npos);
    CHECK(runCommand({"capture", address, "-o", target}).err.find("--force") != std::string::npos);
    CHECK_FALSE(client.wasLeft());

    const CommandResult refused = runCommand(
        {"capture", FakeClient({.listensAtOnce = false}).address().text(), "-o", target, "--wait", "0", "--force"});
    CHECK(refused.status == 1);
    CHECK(refused.err.find("nothing is listening") != std::string::npos);
    CHECK(readFile(target) == "earlier");
}

TEST_CASE("live: capture --keep saves a part for a trigger and for a crash, up to the most that is allowed") {
    using Kind = WireScript::Kind;
    using Field = WireScript::Field;
    constexpr std::uint64_t kMilli = 1'000'000;
    const TempFolder folder;
    FakeClient client({});
    WireScript script;
    std::uint64_t now = 1;
    script.thread(1).begin(now, 9).location("../up").end(now).answer(Kind::ThreadName, 1, "main");
    const auto run = [&](int frames, std::uint64_t millis) {
        for (; frames > 0; --frames) {
            script.text(std::to_string(now)).add(Kind::Message, {{Field::Time, now}}).begin(now, 9);
            client.send(script.end(now += millis * kMilli).take());
        }
    };
    auto capturing = std::async(std::launch::async, [&] {
        return runCommand({"capture", client.address().text(), "-o", folder.path / "game.zscope", "--keep", "100ms",
                           "--on-zone", "../up=20ms", "--max-saves", "1"});
    });
    run(100, 10);
    run(1, 30);
    const std::filesystem::path hitch = folder.path / "game-001-zone-___up-30ms.zscope";
    REQUIRE(eventually([&] { return std::filesystem::exists(hitch); }));
    run(50, 25);
    client.send(
        script.add(Kind::CrashReport, {{Field::Time, now}, {Field::Name, 42}}, {}, tracy::wire::TakesThreadStack)
            .answer(Kind::String, 42, "SIGSEGV")
            .take());
    // It neither says goodbye nor hangs up, as a real one that is being sampled does not.
    const CommandResult result = capturing.get();
    CHECK(result.status == 0);
    CHECK(result.err.find("50 triggers came after") != std::string::npos);
    const Trace part = loadTraceFile(hitch);
    CHECK(part.info.excerpt.value().length() == 100 * kMilli);
    CHECK(part.marks.at(0).time.length() == 30 * kMilli);
    CHECK(ask(part, "SELECT count(), max(dur) FROM slice") == "9|30000000\n");
    CHECK(loadTraceFile(folder.path / "game-002-crash.zscope").crash());
    CHECK(loadTraceFile(folder.path / "game.zscope").zoneCount == 5);
    CHECK(listFolder(folder.path).size() == 3);
}

TEST_CASE("live: capture --repeat writes a folder of runs, after those that it has") {
    const TempFolder folder;
    folder.write("run-007.zscope", "an earlier one");
    FakeClient client({});
    auto capturing = std::async(std::launch::async, [&] {
        return runCommand({"capture", client.address().text(), "-o", folder.path, "--repeat", "--runs", "2"});
    });
    for (const std::uint64_t end : {8, 9}) {
        client.send(WireScript()
                        .thread(1)
                        .begin(5, 9)
                        .location("draw")
                        .end(end)
                        .answer(WireScript::Kind::ThreadName, 1, "main")
                        .add(WireScript::Kind::Terminate)
                        .take());
        REQUIRE(eventually([&] { return client.wasLeft(); }));
    }
    CHECK(capturing.get().status == 0);
    CHECK(ask(loadTraceFile(folder.path / "run-008.zscope"), "SELECT dur FROM slice") == "3\n");
    CHECK(ask(loadTraceFile(folder.path / "run-009.zscope"), "SELECT dur FROM slice") == "4\n");
}

TEST_CASE("the flight recorder's flags are checked before anything connects") {
    for (const std::vector<std::string>& flags :
         std::vector<std::vector<std::string>>{{"--on-frame", "5ms"},
                                               {"--keep", "soon"},
                                               {"--keep", "1s", "--on-zone", "5ms"},
                                               {"--keep", "1s", "--on-message", "("},
                                               {"--runs", "2"},
                                               {"--repeat"}}) {
        std::vector<std::string> arguments{"capture", "127.0.0.1:1", "--wait", "0", "-o", "none.zscope"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        CHECK(runCommand(arguments).status == 2);
    }
}

TEST_CASE("record says what to install or to set, and passes the program's words on as they are" *
          doctest::skip(kSystem != System::Linux || !kEmulator.empty())) {
    const TempFolder folder;
    const Variable path("PATH", folder.path.string());
    const auto record = [&](const std::string& script) {
        if (!script.empty())
            std::filesystem::permissions(folder.write("perf", "#!/bin/sh\n" + script),
                                         std::filesystem::perms::owner_all);
        return runCommand({"record", "-o", folder.path / "out.zscope", "--", "game", "--force", "a b;c"});
    };
    CHECK(record("").err.find("apt install linux-perf") != std::string::npos);
    CHECK(record("echo perf_event_paranoid is 4 >&2; exit 1").err.find("sysctl kernel.perf_event_paranoid=2") !=
          std::string::npos);
    CHECK(record("exit 0").err.find("game gave no samples") != std::string::npos);
    CHECK(record(R"(for last; do :; done; [ $1 = script ] || { echo "$last" >"$PATH/last"; exit; }
                    printf 'game 7/7 1.000000001: 1000 cpu-clock:\n\t1f main+0x1 (/game)\n\n')")
              .status == 0);
    CHECK(readFile(folder.path / "last") == "a b;c\n");
    CHECK(ask(loadTraceFile(folder.path / "out.zscope"), "SELECT function, weight FROM sample") == "main|1000\n");
    CHECK(listFolder(folder.path).size() == 3);
}
