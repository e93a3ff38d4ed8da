// Live capture over loopback, from recorded and scripted clients.

#include <future>
#include <set>

#include "core/live/discovery.h"
#include "core/live/file_capture.h"
#include "core/live/watched_capture.h"
#include "tests/support/fake_client.h"
#include "tests/support/system.h"
#include "tests/support/tracy_answers.h"
#include "tests/support/wire_script.h"

using namespace zs;
using namespace zs::test;
using namespace std::chrono_literals;

namespace live_test {

using tracy::wire::Field;
using tracy::wire::Kind;
using Cause = live::Ending::Cause;

struct Captured {
    live::Ending ending;
    Trace trace;
};

Captured captureFrom(const FakeClient& client, const live::ReceiveHooks& hooks = {}) {
    live::Connection connection = live::connect(client.address(), {});
    tracy::wire::Recording recording(connection.protocol);
    return {live::receive(std::move(connection), recording, hooks), recording.finish()};
}

std::uint32_t protocolOf(const std::string& name) {
    const std::map<std::string, std::uint32_t> numbers{{"0.9.1", 63},  {"0.10", 64},   {"0.11.1", 69},
                                                       {"0.12.2", 74}, {"0.13.1", 76}, {"0.14.0", 82}};
    return numbers.at(name.substr(name.rfind('-') + 1));
}

std::string recorded(const std::string& name) { return readFile(name + ".client.bin").substr(1); }

void checkReplay(const std::string& name) {
    INFO(name);
    const FakeClient client({.protocol = protocolOf(name), .fragmentSeed = name.size()}, recorded(name));
    const Captured captured = captureFrom(client);
    CHECK(captured.ending.cause == Cause::Exited);
    checkTracyAnswers(captured.trace, name + ".expected.json", false);
    REQUIRE(eventually([&] { return client.wasLeft(); }));
    std::vector<FakeClient::Question> questions = client.questions();
    // Tracy read the sources from its own disk.
    std::erase_if(questions, [](const FakeClient::Question& question) { return question.type >= 13; });
    CHECK(questions.back() == FakeClient::Question{});
    CHECK(std::set(questions.begin(), questions.end()).size() == questions.size());
    if (!std::filesystem::exists(name + ".server.bin")) return;

    // Tracy itself asked all that we ask, so none of it can harm the program.
    const std::string theirs = readFile(name + ".server.bin").substr(12);
    std::set<std::string> asked;
    for (std::size_t at = 0; at < theirs.size(); at += 13) asked.insert(theirs.substr(at, 9));
    for (const auto [type, subject] : questions)
        CHECK(asked.contains(bytesOf(static_cast<std::uint8_t>(type), subject)));
}

const std::string kOldest = "tests/data/tracy/game-0.10";

TEST_CASE("live: an old protocol and an on-demand client give what Tracy saved from the same bytes") {
    checkReplay(kOldest);
    checkReplay("tests/data/tracy/ondemand-0.14.0");
}

TEST_CASE("live: corpus: every recorded connection gives what Tracy saved from it" * needsCorpus()) {
    for (const char* name : {"game-0.9.1", "game-0.10", "game-0.11.1", "game-0.12.2", "game-0.13.1", "game-0.14.0",
                             "ondemand-0.14.0", "system-0.11.1", "system-0.13.1", "system-0.14.0"})
        checkReplay((kCorpus / "tracy" / name).string());
}

TEST_CASE("live: a connection that is cut anywhere keeps every zone of the frames before the cut") {
    const std::string bytes = recorded(kOldest);
    tracy::wire::Recording twin(*tracy::wire::findProtocol(64));
    Random random(1);
    for (std::size_t cut = 1178, taken = 0; cut < bytes.size(); cut += random.below(12'000)) {
        twin.take(std::string_view(bytes).substr(taken, cut - taken));
        taken = cut;
        const Captured captured = captureFrom(FakeClient({.protocol = 64}, bytes.substr(0, cut)));
        CHECK(captured.ending.cause == Cause::Lost);
        CHECK(captured.trace.problems.count(problem::kCutOff) == 1);
        CHECK(captured.trace.zoneCount == twin.zoneCount());
    }
    CHECK(twin.zoneCount() > 4000);
    CHECK_THROWS_WITH(captureFrom(FakeClient({.protocol = 64}, bytes.substr(0, 1177))),
                      doctest::Contains("never said who it is"));
}

TEST_CASE("live: a wrong or huge frame ends the capture with its cause, and keeps what came before") {
    const auto frame = [](std::string_view events) {
        WireScript script;
        script.take();
        return script.raw(events).take();
    };
    for (const auto& [bad, cause] :
         std::map<std::string, std::string>{{bytesOf(0x7FFFFFFF), "claims to have 2147483647 bytes"},
                                            {bytesOf(4, -1), "cannot be unpacked"},
                                            {frame("\xF0"), "no event of type 240"},
                                            {frame("\x13zz"), "past the end"},
                                            {frame("\x57" + std::string(31, 'a')), "nobody asked for"}}) {
        FakeClient client({});
        client.send(WireScript().thread(1).begin(5, 9).location("kept").end(8).take() + bad);
        const Captured captured = captureFrom(client);
        CHECK(captured.ending.cause == Cause::Failed);
        CHECK(captured.ending.message.find(cause) != std::string::npos);
        CHECK(problemCounts(captured.trace) == "damaged_data=1");
        CHECK(ask(captured.trace, "SELECT name, dur FROM slice") == "kept|3\n");
    }
}

TEST_CASE("live: an exiting or a stopped program is let go, once its names have come") {
    for (const bool exits : {true, false}) {
        FakeClient client({});
        WireScript script;
        script.thread(1).begin(5, 9).end(8);
        client.send((exits ? script.add(Kind::Terminate) : script).take());
        auto capturing = std::async(std::launch::async, [&] {
            return captureFrom(client, {.wantsStop = [&] { return !exits && !client.questions().empty(); }});
        });
        REQUIRE(eventually([&] { return client.questions().size() == 2; }));
        std::this_thread::sleep_for(150ms);
        CHECK_FALSE(client.wasLeft());
        client.send(script.begin(20, 9).end(21).location("late").answer(Kind::ThreadName, 1, "main").take());
        const Captured captured = capturing.get();
        CHECK(captured.ending.cause == (exits ? Cause::Exited : Cause::Stopped));
        CHECK(ask(captured.trace, "SELECT name, thread_name, count(*) FROM thread_slice") ==
              (exits ? "late|main|2\n" : "late|main|1\n"));
        REQUIRE(eventually([&] { return client.wasLeft(); }));
        CHECK(client.questions().back() == FakeClient::Question{});
    }
}

TEST_CASE("live: each way of failing to connect says what to do") {
    const auto refusal = [](const FakeClient::Options& options) {
        live::connect(FakeClient(options).address(), {.longestWait = 0s, .patience = options.reply == 0 ? 100ms : 10s});
    };
    CHECK_THROWS_WITH(refusal({.listensAtOnce = false}),
                      doctest::Contains("Start a program that is built with TRACY_ENABLE"));
    CHECK_THROWS_WITH(refusal({.reply = 0}), doctest::Contains("busy with another viewer"));
    CHECK_THROWS_WITH(refusal({.reply = 3}), doctest::Contains("Restart it"));
    CHECK_THROWS_WITH(refusal({.reply = 'H'}), doctest::Contains("check the port"));
    CHECK_THROWS_WITH(refusal({.protocol = 83}), doctest::Contains("Zonescope reads 0.1 to 0.14"));

    // A listener whose queue is full answers no more, as a host behind a firewall does.
    const FakeClient deaf({.reply = 0});
    std::vector<Socket> queued;
    const auto fill = [&] {
        while (queued.size() < 20)
            queued.push_back(Socket::connect("127.0.0.1", deaf.address().port, 100ms, [] { return false; }));
    };
    CHECK_THROWS_AS(fill(), ConnectError);
    CHECK_THROWS_WITH(live::connect(deaf.address(), {.patience = 100ms}), doctest::Contains("firewall"));
}

TEST_CASE("live: it waits for a program that starts later, and finds one by name or by IPv6") {
    FakeClient late({.listensAtOnce = false});
    CHECK(live::connect({"localhost", late.address().port}, {.waiting = [&](const std::string&) { late.listen(); }})
              .protocol.number == 82);
    const FakeClient six({.protocol = 66, .isIpv6 = true});
    if (six.isBound()) CHECK(live::connect(live::Address::parse(six.address().text()), {}).protocol.number == 66);
    else MESSAGE("skipped: this machine has no IPv6 loopback");
}

TEST_CASE("an address is a name, IPv4 or IPv6, with or without a port") {
    for (const auto& [typed, read] : std::map<std::string, std::string>{{" pc-1.lan ", "pc-1.lan:8086"},
                                                                        {"10.0.0.5:1", "10.0.0.5:1"},
                                                                        {"::1", "[::1]:8086"},
                                                                        {"fe80::2%eth0", "[fe80::2%eth0]:8086"},
                                                                        {"[::1]:90", "[::1]:90"}})
        CHECK(live::Address::parse(typed).text() == read);
    for (const char* typed : {"", "a b", "a:0", "a:65536", "a:b", "http://a", ":80"})
        CHECK_THROWS_AS(live::Address::parse(typed), Error);
}

TEST_CASE("live: programs that announce themselves are listed until they withdraw") {
    const std::uint16_t port = freePort();
    const live::Discovery discovery({"127.0.0.1", port}, [] {});
    const auto announce = [&](std::uint16_t version, std::uint16_t own, int protocol, int seconds) {
        sendDatagram(port, bytesOf(version, own, protocol, std::uint64_t{9}, seconds) + "game\xFF" + '\0');
    };
    sendDatagram(port, "short");
    announce(4, 1, 82, 0);
    announce(3, 8086, 76, 0);
    announce(3, 8087, 99, 0);
    REQUIRE(eventually([&] { return discovery.programs().size() == 2; }));
    CHECK(discovery.programs()[0] == live::Discovery::Program{{"127.0.0.1", 8086}, "game\uFFFD", "0.13", 9});
    announce(3, 8086, 76, -1);
    REQUIRE(eventually([&] { return discovery.programs().size() == 1; }));
    CHECK(discovery.programs()[0].releases.empty());
}

TEST_CASE("live: snapshots can be read on other threads while the capture goes on") {
    const TempFolder folder;
    const FakeClient client({.protocol = 64, .fragmentSeed = 3}, recorded(kOldest));
    const live::WatchedCapture capture(client.address(), {folder.path}, [] {});
    std::uint64_t zones = 0;
    REQUIRE(eventually([&] {
        const live::WatchedCapture::State state = capture.state();
        if (state.trace) {
            CHECK(state.trace->zoneCount >= std::exchange(zones, state.trace->zoneCount));
            CHECK(dump(*state.trace).size() >= zones);
        }
        return state.phase == live::WatchedCapture::Phase::Ended;
    }));
    checkTracyAnswers(*capture.state().trace, kOldest + ".expected.json", false);
}

TEST_CASE("a capture that is killed, or fills the disk, leaves a file that opens") {
    const TempFolder folder;
    const std::string target = folder.write("out.zscope", "an earlier file");
    const std::string bytes = recorded(kOldest).substr(0, 100'000);
    tracy::wire::Recording twin(*tracy::wire::findProtocol(64));
    twin.take(bytes);
    FakeClient client({.protocol = 64, .fragmentSeed = 1});
    client.send(bytes);
    const std::vector<std::string> command{"capture", client.address().text(), "-o", target, "--force"};
    SUBCASE("killed") {
        Program capture(command);
        CHECK(eventually(
            [&] { return infoOf(target).size > bytes.size() && loadTraceFile(target).zoneCount == twin.zoneCount(); }));
        capture.kill();
        CHECK(outline(loadTraceFile(target)) == outline(twin.finish()));
    }
    if (kSystem != System::Windows) SUBCASE("full") {
            Program capture(command, {.largestFile = 80'000});
            CHECK(capture.wait() == 1);
            CHECK(capture.said().find("has what was received") != std::string::npos);
            CHECK(loadTraceFile(target).zoneCount > 0);
            CHECK(eventually([&] { return client.wasLeft(); }));
        }
    CHECK(loadTraceFile(target).problems.count(problem::kCutOff) == 1);
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path), {}) == 1);
}

TEST_CASE("an unfinished capture of version 1 opens, and so does any start of it") {
    const std::string bytes = readFile("tests/data/journal-v1.zscope");
    CHECK(ask(loadText(bytes), "SELECT name, thread_name, ts, dur FROM thread_slice ORDER BY ts") ==
          "draw|main|10|20\ndraw|main|40|-1\n");
    for (std::size_t size = 8; size < bytes.size(); ++size) {
        if (loadError(bytes.substr(0, size)).empty())
            CHECK(loadText(bytes.substr(0, size)).problems.count(problem::kCutOff) == 1);
        else CHECK(size < 1400);
    }
}

}  // namespace live_test
