// One small program, built with each release of Tracy; tests/data/tracy/releases/README.md says what it does.
#include <fmt/core.h>

#include <map>

#include "core/analysis/locks.h"
#include "core/formats/tracy/layout.h"
#include "core/formats/tracy/wire/announcement.h"
#include "core/live/receive.h"
#include "core/model/labels.h"
#include "tests/support/fake_client.h"
#include "tests/support/traces.h"
#include "tests/support/tracy_file.h"
#include "tests/support/wire_script.h"

using namespace zs;
using namespace zs::test;

namespace tracy_versions_test {

using tracy::Version;

const std::filesystem::path kFolder = "tests/data/tracy/releases";

const live::ConnectOptions kPatient{.firstWord = std::chrono::seconds(30)};

struct Release {
    Version version;
    std::int32_t protocol = 0;

    [[nodiscard]] std::filesystem::path file(std::string_view ending) const {
        return kFolder / fmt::format("0.{}.{}{}", version.minor, version.patch, ending);
    }
};

constexpr auto kReleases = std::to_array<Release>({
    {{0, 1, 0}, tracy::wire::kTracy01},
    {{0, 2, 0}, tracy::wire::kTracy01},
    {{0, 3, 3}, tracy::wire::kTracy03},
    {{0, 4, 0}, 0},
    {{0, 4, 1}, 1},
    {{0, 5, 0}, 14},
    {{0, 6, 0}, 23},
    {{0, 6, 1}, 24},
    {{0, 6, 3}, 25},
    {{0, 7, 0}, 35},
    {{0, 7, 2}, 40},
    {{0, 7, 4}, 42},
    {{0, 7, 5}, 44},
    {{0, 7, 8}, 46},
    {{0, 8, 0}, 55},
    {{0, 8, 1}, 56},
    {{0, 8, 2}, 57},
});

Trace receive(const Release& release) {
    const bool shakesHands = release.protocol >= 0;
    const FakeClient client({.protocol = static_cast<std::uint32_t>(release.protocol), .shakesHands = shakesHands},
                            readFile(release.file(".client.bin")).substr(shakesHands ? 1 : 0));
    live::Connection connection = live::connect(client.address(), shakesHands ? live::ConnectOptions() : kPatient);
    REQUIRE(connection.protocol.number == release.protocol);
    tracy::wire::Recording recording(connection.protocol);
    CHECK(live::receive(std::move(connection), recording, {}).cause == live::Ending::Cause::Exited);
    return recording.finish();
}

std::string functionsOf(const Trace& trace, StackId stack) {
    std::string names;
    for (const StackFrame& frame : trace.stacks.unwind(stack))
        names += std::string(trace.strings[frame.function]) + ";";
    return names;
}

/// What the program did, but not when: each kind of thing, and how often.
std::map<std::string, int> deeds(const Trace& trace) {
    std::map<std::string, int> found;
    const auto traced = [&](StackId stack) { return stack != StackId::None ? " traced" : ""; };
    for (const ZoneId id : allZones(trace)) {
        const Zone zone = trace.zone(id);
        const ZoneNote& note = trace.note(zone.facts.note);
        const Lane& lane = trace.lane(id.lane);
        ++found[fmt::format("{} {} {}{}{}", trace.track(lane.track()).kind == TrackKind::Gpu ? "gpu" : "zone",
                            lane.depth(), zoneLabel(trace, zone.facts.site, zone.facts.note),
                            trace.strings[note.text].substr(0, 4), traced(note.stack))];
        if (const Color color = trace.site(zone.facts.site).color) ++found["color " + color.hex()];
    }
    for (const Message& message : trace.messages) {
        ++found[fmt::format("message {}{}{}", trace.strings[message.text], message.color ? message.color.hex() : "",
                            traced(message.stack))];
    }
    for (const Counter& counter : trace.counters) {
        const std::string_view name = trace.strings[counter.name];
        const ValueRange range = counter.points.extremes(0, counter.points.size());
        if (name.find(' ') == std::string_view::npos)
            found[fmt::format("plot {} {} to {}", name, range.min, range.max)] =
                static_cast<int>(counter.points.size());
    }
    for (const Lock& lock : trace.locks)
        found[lock.shared ? "shared lock" : "lock"] = static_cast<int>(lockStatistics(lock).count);
    for (const MemoryPool& pool : trace.memoryPools) {
        for (const Allocation& allocation : pool.allocations)
            ++found[fmt::format("{} bytes{}{}", allocation.size, traced(allocation.stack),
                                traced(allocation.freeStack))];
    }
    for (const FrameSet& set : trace.frameSets) found["frames " + set.name] = static_cast<int>(set.frames.size());
    if (trace.frameImages.size() > 0) found["images"] = static_cast<int>(trace.frameImages.size());
    return found;
}

std::map<std::string, int> deedsAskedOf(Version version) {
    const auto since = [&](std::uint8_t minor) { return version.minor >= minor; };
    const std::string traced = since(3) ? " traced" : "";
    std::map<std::string, int> asked{{"zone 0 Update", 4},
                                     {"color 112233", 4},
                                     {"zone 1 Physicsstep" + traced, 4},
                                     {since(3) ? "zone 1 map" : "zone 1 Load", 4},
                                     {"zone 0 Job", 3},
                                     {"zone 1 Collect", 4},
                                     {"color 8B0000", 4},
                                     {"gpu 0 Draw", 4},
                                     {"gpu 1 Sky" + traced, 4},
                                     {"message literal", 1},
                                     {"message copied", 1},
                                     {"plot Count -1 to 2", 4},
                                     {"plot Half 0 to 1.5", 4},
                                     {"plot Quarter 0 to 0.75", 4},
                                     {"lock", 7},
                                     {"shared lock", 3},
                                     {"frames ", 6}};
    if (since(3)) {
        asked.insert({{"100 bytes traced", 1},
                      {"101 bytes traced traced", 1},
                      {"102 bytes traced", 1},
                      {"103 bytes traced traced", 1}});
    }
    if (since(4)) asked["frames Audio"] = 4;
    if (since(5)) asked.insert({{"message redFF0000", 1}, {"images", 1}});
    if (since(6)) asked["message traced traced"] = 1;
    return asked;
}

std::string listed(const std::map<std::string, int>& counts) {
    std::string text;
    for (const auto& [what, count] : counts) text += fmt::format("{}: {}\n", what, count);
    return text;
}

void checkDeeds(const Trace& trace, Version version) {
    CHECK(listed(deeds(trace)) == listed(deedsAskedOf(version)));
    // Before 0.5, the client never collects the GPU's last time.
    CHECK(problemCounts(trace) == (version.minor < 5 ? "unfinished_zone=1" : ""));
    CHECK(trace.zone(zoneNamed(trace, "Physics")).duration >= 1'000'000);
    CHECK(trace.bounds.start == 0);
    CHECK(trace.bounds.end < 10'000'000'000);
}

/// Each time, and each stack.
std::vector<std::pair<std::string, Nanos>> moments(const Trace& trace) {
    std::vector<std::pair<std::string, Nanos>> all;
    for (const ZoneId id : allZones(trace)) {
        const Zone zone = trace.zone(id);
        const std::string name = std::string(trace.name(zone.facts.site)) +
                                 trackName(trace, trace.lane(id.lane).track()) +
                                 functionsOf(trace, trace.note(zone.facts.note).stack);
        all.emplace_back(name, zone.start);
        if (!zone.unfinished) all.emplace_back(name, zone.end());
    }
    for (const Message& message : trace.messages) all.emplace_back(functionsOf(trace, message.stack), message.time);
    for (const Counter& counter : trace.counters) {
        for (std::size_t index = 0; index < counter.points.size(); ++index)
            all.emplace_back(trace.strings[counter.name], counter.points[index].time);
    }
    for (const Lock& lock : trace.locks) {
        for (const auto& [asked, obtained, released] : lock.acquisitions)
            all.insert(all.end(), {{"asked", asked}, {"obtained", obtained}, {"released", released}});
    }
    for (const FrameSet& set : trace.frameSets) {
        for (ZoneIndex index = 0; index < set.frames.size(); ++index)
            all.emplace_back("frame " + set.name, set.frames.range(index).start);
    }
    std::ranges::sort(all);
    return all;
}

TEST_CASE("live: a program built with any release gives what it did, over the wire and in Tracy's file") {
    int files = 0;
    for (const Release& release : kReleases) {
        INFO(release.file("").string());
        const Trace received = receive(release);
        checkDeeds(received, release.version);
        if (!std::filesystem::exists(release.file(".tracy"))) continue;
        ++files;
        const Trace saved = loadTraceFile(release.file(".tracy"));
        checkDeeds(saved, release.version);
        const auto ours = moments(received);
        const auto theirs = moments(saved);
        REQUIRE(ours.size() == theirs.size());
        for (std::size_t index = 0; index < ours.size(); ++index) {
            CHECK(ours[index].first == theirs[index].first);
            // An old Tracy rounds a time before it takes the start away.
            CHECK(std::abs(ours[index].second - theirs[index].second) <= (release.version.minor < 6 ? 1 : 0));
        }
    }
    CHECK(files == 12);
}

TEST_CASE("property: damage to the file or the connection of any release is survived") {
    Random random(9);
    int noticed = 0;
    for (const Release& release : kReleases) {
        const auto damaged = [&](std::string bytes) {
            for (int change = 0; change < 3; ++change)
                bytes[random.below(std::ssize(bytes))] =
                    static_cast<char>(random.below(2) == 0 ? 0xFF : random.below(256));
            return bytes;
        };
        const std::string sent = readFile(release.file(".client.bin")).substr(release.protocol >= 0 ? 1 : 0);
        const bool hasFile = std::filesystem::exists(release.file(".tracy"));
        const std::string body = hasFile ? unpackTracy(readFile(release.file(".tracy"))) : "";
        for (int round = 0; round < 40; ++round) {
            tracy::wire::Recording recording(*tracy::wire::findProtocol(release.protocol));
            try {
                recording.take(damaged(sent));
            } catch (const Error&) {
                ++noticed;
            }
            if (recording.welcome() != nullptr) CHECK(recording.finish().zoneCount <= 100);
            if (!hasFile) continue;
            const std::string file = packTracy(damaged(body)).substr(release.version.minor < 3 ? 4 : 0);
            if (loadError(file).empty()) CHECK(loadText(file).zoneCount <= 1000);
        }
    }
    CHECK(noticed > 100);
}

TEST_CASE("every protocol number up to the newest is known, and has its own form of questions") {
    for (std::uint32_t number = 0; number <= 82; ++number) {
        INFO(number);
        REQUIRE(tracy::wire::findProtocol(number) != nullptr);
        tracy::wire::Recording recording(*tracy::wire::findProtocol(number));
        WireScript script(number);
        if (number >= 14) script.thread(1);
        recording.take(script.begin(10, 9).end(100'000).take());
        CHECK(recording.takeToSend().size() == (number < 14 ? 1 : 2) * (number < 29 ? 9 : 13));
        recording.take(script.location("work").take());
        CHECK(ask(recording.finish(), "SELECT name, ts, dur FROM slice") == "work|10|99990\n");
    }
    CHECK(tracy::wire::findProtocol(78)->releases == "before 0.14");
    CHECK(tracy::wire::findProtocol(83) == nullptr);
}

TEST_CASE("a program's announcement is read in each of its four forms") {
    constexpr std::uint16_t kPort = 9000;
    const auto read = [](const std::string& header) {
        const auto said = tracy::wire::readAnnouncement(header + "game" + '\0').value();
        return fmt::format("{} {} {} {}", said.program, said.port, said.releases, said.pid);
    };
    CHECK(read(bytesOf(0, 14, 5)) == "game 8086 0.5 0");
    CHECK(read(bytesOf(1, 35, 9000, 5)) == "game 9000 0.7.0 0");
    CHECK(read(bytesOf(std::uint16_t{2}, kPort, 57, 5)) == "game 9000 0.8.2 0");
    CHECK(read(bytesOf(std::uint16_t{3}, kPort, 63, std::uint64_t{7}, 5)) == "game 9000 0.9 7");
}

TEST_CASE("live: a server of another kind that speaks first is sent nothing") {
    const FakeClient server({.shakesHands = false}, "SSH-2.0-OpenSSH_9.2\r\n");
    CHECK_THROWS_WITH(live::connect(server.address(), kPatient), doctest::Contains("check the port"));
    REQUIRE(eventually([&] { return server.wasLeft(); }));
    CHECK(server.heard().empty());
}

}  // namespace tracy_versions_test
