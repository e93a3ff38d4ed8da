#include <csignal>
#include <future>

#include "tests/support/commands.h"
#include "tests/support/fake_client.h"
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
