#include <fmt/core.h>

#include "core/analysis/find.h"
#include "core/analysis/statistics.h"
#include "core/formats/container/container.h"
#include "core/formats/save.h"
#include "core/formats/zscope/part_coding.h"
#include "core/io/output_file.h"
#include "tests/support/saved.h"
#include "tests/support/system.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

std::string manyZones(int count, std::uint64_t seed) {
    Random random(seed);
    std::string text = "[";
    for (int index = 0; index < count; ++index) {
        text += zoneEvent(fmt::format("n{}", random.scaled(7)), static_cast<double>(random.below(count * 20L)),
                          static_cast<double>(random.scaled(9)), static_cast<int>(random.below(3)),
                          random.below(9) == 0 ? fmt::format(R"("args":{{"k":"v{}"}})", index) : "");
    }
    return text;
}

/// Every row of every table that holds stored data.
std::string everything(const Trace& trace) {
    std::string all = dump(trace);
    for (const char* table : {"slice",        "args",
                              "counter",      "flow",
                              "sched",        "thread_state",
                              "thread",       "process",
                              "track",        "message",
                              "frame",        "lock_event",
                              "allocation",   "sample",
                              "call_chain",   "crash",
                              "sample_set",   "module",
                              "stack_frame",  "call_stack",
                              "android_logs", "actual_frame_timeline_slice"})
        all += ask(trace, fmt::format("SELECT * FROM {}", table));
    for (const SiteStatistics& row : computeStatistics(trace).sites)
        all += fmt::format("{} {} {} {} {}\n", trace.name(row.site), row.count, row.median, row.p99,
                           row.deviation.value_or(-1));
    return all;
}

std::size_t filesIn(const TempFolder& folder) {
    return static_cast<std::size_t>(std::distance(std::filesystem::directory_iterator(folder.path), {}));
}

}  // namespace

TEST_CASE("property: a saved trace's pyramid, name index and statistics agree with a plain scan of the original") {
    const Trace original = loadText(manyZones(20'000, 1));
    const Trace trace = loadText(saved(original));
    REQUIRE(trace.format == "zscope");
    Random random(2);
    for (int query = 0; query < 12; ++query) {
        const Nanos from = random.below(400'000'000);
        const TimeRange range = query == 0 ? kAllTime : TimeRange{from, from + random.scaled(29)};
        std::map<SiteId, std::vector<Nanos>> durations;
        std::map<SiteId, std::vector<ZoneId>> ids;
        std::map<LaneId, Nanos> longest;
        for (const ZoneId id : allZones(original)) {
            const Zone zone = original.zone(id);
            if (zone.end() >= range.start && zone.start <= range.end)
                longest[id.lane] = std::max(longest[id.lane], zone.duration);
            if (!range.contains(zone.range())) continue;
            durations[zone.facts.site].push_back(zone.duration);
            ids[zone.facts.site].push_back(id);
        }
        for (const auto& [lane, duration] : longest)
            REQUIRE(trace.lane(lane).zone(trace.lane(lane).longestIn(range).value()).duration == duration);
        const Statistics statistics = computeStatistics(trace, range);
        REQUIRE(statistics.sites.size() == durations.size());
        for (const SiteStatistics& row : statistics.sites) {
            std::vector<Nanos>& values = durations[row.site];
            std::ranges::sort(values);
            REQUIRE(row.count == values.size());
            REQUIRE(row.median == values[values.size() / 2]);
            REQUIRE(row.max == values.back());
            const Matches found = findZones(trace, {.sites = {row.site}, .range = range});
            REQUIRE(idsIn(found.zones) == ids[row.site]);
            for (std::size_t index = 0; index < values.size(); ++index) REQUIRE(found.values[index] == values[index]);
        }
    }
    for (const Lane& lane : trace.lanes) {
        std::vector<Span> spans;
        lane.summarize(trace.bounds, Nanos{1} << 22, spans);
        Nanos busy = 0;
        for (const Span& span : spans) busy += span.busy;
        for (ZoneIndex index = 0; index < lane.size(); ++index) busy -= lane.zone(index).duration;
        CHECK(busy == 0);
    }
}

TEST_CASE("saving gives the same bytes each time, and again from the saved file") {
    const std::string bytes = saved(loadTraceFile("tests/data/tracy/toygame-0.14.0.tracy"));
    CHECK((saved(loadTraceFile("tests/data/tracy/toygame-0.14.0.tracy")) == bytes));
    CHECK((saved(loadText(bytes)) == bytes));
    CHECK((saved(loadText(gzip(bytes))) == bytes));
}

TEST_CASE("whole-trace statistics come from the file, with no zone read") {
    const Trace original = loadText(manyZones(20'000, 3));
    std::string bytes = saved(original);
    // This spoils the blocks of the zones, past the first page of their section.
    const std::size_t zones = bytes.find("\x04lane");
    for (std::size_t at = zones + 20'000; at < bytes.find("name_index", zones) - 1000; at += 1000) bytes[at] ^= 1;
    const Trace trace = loadText(bytes);
    CHECK(computeStatistics(trace).sites == computeStatistics(original).sites);
    CHECK_THROWS_AS(computeStatistics(trace, {1, trace.bounds.end - 1}), DamagedFile);
    CHECK(trace.file->damage().find("checksum") != std::string::npos);
}

TEST_CASE("property: any flipped, missing or cut-off bytes give a message, or else change nothing") {
    const Trace original = loadText(manyZones(3000, 4));
    const std::string good = saved(original);
    Random random(5);
    int refused = 0;
    for (int trial = 0; trial < 600; ++trial) {
        std::string bytes = good;
        // The two ends hold the headers, so they get more than their share.
        const std::int64_t near = random.scaled(10);
        const auto at = static_cast<std::size_t>(trial % 4 == 0   ? near
                                                 : trial % 4 == 1 ? std::ssize(good) - 1 - near
                                                                  : random.below(std::ssize(good)));
        if (trial % 3 == 0) bytes[at] = static_cast<char>(bytes[at] ^ 1 << random.below(8));
        else if (trial % 3 == 1) bytes.erase(at, 1 + random.scaled(15));
        else bytes.resize(at);
        if (!zscope::isContainer(bytes)) continue;
        try {
            INFO("trial ", trial);
            REQUIRE((saved(loadText(bytes)) == good));  // which reads all that the trace has
        } catch (const Error& error) {
            ++refused;
            REQUIRE(std::string_view(error.what()).find(".zscope file is") != std::string_view::npos);
        }
    }
    CHECK(refused > 500);
}

TEST_CASE("a kill or a full disk during a save leaves the earlier file, and nothing else") {
    const TempFolder folder;
    const std::string target = folder.write("out.zscope", "earlier");
    const Trace trace = loadText(manyZones(30'000, 7));

    SilentPipe pipe;
    Program killed({"convert", pipe.path.string(), "-o", target, "--force"});
    pipe.waitForReader();  // it opens its output first
    killed.kill();
    CHECK(eventually([&] { return filesIn(folder) == 1; }));
    std::stop_source stop;
    stop.request_stop();
    CHECK_THROWS_AS(saveTrace(trace, target, {.stop = stop.get_token()}), Cancelled);
    CHECK(readFile(target) == "earlier");
    CHECK(filesIn(folder) == 1);

    if (kSystem != System::Linux) return;  // what stands in for a full disk is Linux's
    const TempFolder other;
    Program full({"convert", other.write("in.zscope", saved(trace)), "-o", target, "--force"},
                 {.largestFile = 100'000});
    CHECK(full.wait() == 1);
    CHECK(full.said().starts_with("zonescope: cannot write"));
    CHECK(readFile(target) == "earlier");
    CHECK(filesIn(folder) == 1);
    const Scratch::Use nowhere(std::make_shared<Scratch>("/dev/full", 0));
    CHECK_THROWS_AS(allocateBuffer<char>(1 << 20), Scratch::Full);
    std::filesystem::create_symlink("/dev/full", folder.path / "full.zscope");
    CHECK_THROWS_WITH(saveTrace(trace, folder.path / "full.zscope"), doctest::Contains("No space left"));
}

TEST_CASE("converting through the scratch file gives the same bytes as converting in memory") {
    const TempFolder folder;
    for (const std::string& input :
         {folder.write("in.json", manyZones(60'000, 8)), std::string("tests/data/tracy/toygame-0.14.0.tracy")}) {
        CHECK(convertFiles({{{input}}}, folder.path / "a.zscope").scratchBytes == 0);
        CHECK(convertFiles({{{input}}}, folder.path / "b.zscope", {.heapBytes = 0}).scratchBytes > 1'000'000);
        CHECK((readFile(folder.path / "a.zscope") == readFile(folder.path / "b.zscope")));
    }
    CHECK(filesIn(folder) == 3);
}

TEST_CASE("property: an excerpt has exactly the zones that touch its range on its tracks, with their parents") {
    const Trace trace = loadText(manyZones(4000, 9));
    Random random(10);
    const auto describe = [](const Trace& own, ZoneId id) {
        const Zone zone = own.zone(id);
        const std::optional<ZoneId> parent = own.parentOf(id);
        return fmt::format("{} {} {} {} {}", own.name(zone.facts.site), zone.start, zone.duration, zone.selfTime(),
                           parent ? own.zone(*parent).start : -1);
    };
    for (int trial = 0; trial < 10; ++trial) {
        const Nanos from = trace.bounds.start + random.below(70'000'000);
        const Excerpt excerpt{{from, from + random.scaled(25)}, {TrackId{static_cast<std::uint32_t>(trial % 4)}}};
        std::multiset<std::string> expected;
        for (const ZoneId id : allZones(trace)) {
            const Zone zone = trace.zone(id);
            if (zone.end() >= from && zone.start <= excerpt.range.end &&
                !excerpt.hiddenTracks.contains(trace.lane(id.lane).track()))
                expected.insert(describe(trace, id));
        }
        const Trace part = loadText(saved(excerptOf(trace, excerpt)));
        std::multiset<std::string> got;
        for (const ZoneId id : allZones(part)) {
            if (!part.isOutsidePart(part.zone(id).facts.site)) got.insert(describe(part, id));
        }
        REQUIRE(got == expected);
        CHECK(part.strings.size() <= 2 * expected.size() + 3);
    }
}

TEST_CASE("an excerpt keeps running times and frame numbers, and no text from the rest") {
    const Trace trace = loadTraceFile("tests/data/tracy/toygame-0.14.0.tracy");
    const Nanos from = trace.bounds.start + 2'000'000'000;
    const Trace part = excerptOf(trace, {{from, from + 200'000'000}});
    const std::string query =
        fmt::format("SELECT name, ts, dur, running_dur FROM thread_slice WHERE ts BETWEEN {} AND {} ORDER BY ts, dur",
                    from, from + 200'000'000);
    CHECK(ask(part, query) == ask(trace, query));
    const FrameSet& frames = trace.frameSets[0];
    CHECK(part.frameSets[0].frameTitle(0) == frames.frameTitle(frames.frames.at(from).value()));
    const std::string bytes = saved(part);
    CHECK(bytes.size() < saved(trace).size() / 3);
    CHECK(std::ranges::count(part.messages, "Game starting",
                             [&](const Message& message) { return part.strings[message.text]; }) == 0);
}

TEST_CASE("all that a reader produces is saved") {
    for (const char* file :
         {"tests/data/tracy/toygame-0.14.0.tracy", "tests/data/lmflow.json.gz", "tests/data/profiles.json"}) {
        const Trace trace = loadTraceFile(file);
        CHECK((everything(loadText(saved(trace))) == everything(trace)));
    }
}

TEST_CASE("property: a compressed file holds the very bytes of a plain one, in less room") {
    for (const Trace& original :
         {loadText(manyZones(120'000, 3)), loadText(manyZones(3, 4)), loadTraceFile("assets/demo.tracy")}) {
        const std::string plain = saved(original);
        const std::string packed = saved(original, true);
        CHECK(packed.size() < plain.size() * 3 / 4);
        const Trace trace = loadText(packed);
        CHECK((everything(trace) == everything(original)));
        trace.file->need(0, plain.size());
        CHECK(std::ranges::equal(trace.file->bytes(), plain, {}, {},
                                 [](char byte) { return static_cast<std::uint8_t>(byte); }));
    }
}

TEST_CASE("a compressed file is unpacked only where it is read, and damage there is named") {
    std::string packed = saved(loadText(manyZones(400'000, 3)), true);
    int opened = 0;
    for (std::size_t tenth = 1; tenth < 10; ++tenth) {
        std::string damaged = packed;
        damaged[packed.size() * tenth / 10] ^= 1;
        const auto readAll = [&] {
            const Trace trace = loadText(damaged);
            ++opened;
            trace.file->need(0, trace.file->bytes().size());
        };
        CHECK_THROWS_WITH(readAll(), doctest::Contains("is damaged near byte"));
    }
    CHECK(opened > 0);
    packed.resize(packed.size() / 2);
    CHECK(loadError(packed).find("cut off") != std::string::npos);
}

TEST_CASE("property: any bytes in the place of a compressed part are refused, or fill it exactly") {
    using enum zscope::PartShape::Kind;
    Random random(8);
    int refused = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string numbers(random.scaled(9), 0);
        for (char& byte : numbers) byte = static_cast<char>(random.scaled(3));
        const std::string packed = zscope::compressPart({}, numbers);
        std::vector<std::uint8_t> plain(8 + random.scaled(8));
        const zscope::PartShape shape{round % 2 == 0 ? Zones : Records, static_cast<std::uint32_t>(random.scaled(7))};
        if (!unpackPart(shape, {reinterpret_cast<const std::uint8_t*>(packed.data()), packed.size()}, plain)) ++refused;
    }
    CHECK(refused > 2000);
}

TEST_CASE("a name with very many zones has its exact histogram in the file, and a sample stands in elsewhere") {
    TraceBuilder builder;
    const TrackId thread = builder.thread(builder.process({}), {});
    const std::array sites{builder.site(builder.intern("common")), builder.site(builder.intern("rare"))};
    Random random(11);
    for (Nanos index = 0; index < 4'100'000; ++index)
        builder.stage(
            thread, {.time = index * 5000, .duration = random.scaled(12), .facts = {sites[index % 1000 == 0 ? 1 : 0]}});
    const Trace trace = loadText(saved(loadText(saved(builder.finish({})))));
    const Distribution scanned = findZones(trace, {{sites[0]}}).values;
    const Distribution stored = storedDistribution(trace, {{sites[0]}}).value();
    CHECK(stored.size() == 4'095'900);
    CHECK(stored.total() == scanned.total());
    const TimeRange early{0, 5'000'000};
    const Distribution few = findZones(trace, {{sites[0]}, Metric::Duration, early}).values;
    const SiteFigures counted = computeStatistics(trace, early).sites.at(0);
    CHECK(std::tuple(counted.count, counted.sum, counted.median) == std::tuple(few.size(), few.total(), few.median()));
    CHECK(stored.deviation() == computeStatistics(trace).sites[0].deviation);
    for (const unsigned percent : {0, 10, 50, 99, 100})
        CHECK(stored.percentile(percent) == scanned.percentile(percent));
    const std::vector<Match> page = storedLongest(trace, {{sites[0]}});
    const std::vector<Match> listed =
        firstMatches(trace, findZones(trace, {{sites[0]}}).zones, Metric::Duration, {}, 100);
    CHECK(page.size() == 100);
    CHECK(std::ranges::equal(page, listed, {}, &Match::zone, &Match::zone));
    CHECK(storedLongest(trace, {{sites[0], sites[1]}}).empty());
    CHECK(!storedDistribution(trace, {{sites[0], sites[1]}}));
    CHECK(!storedDistribution(trace, {{sites[0]}, Metric::Self}));

    const Distribution sample = sampleZones(trace, {{sites[0]}, Metric::Self});
    CHECK(sample.size() < scanned.size() / 4);
    CHECK(static_cast<double>(sample.mean()) == doctest::Approx(static_cast<double>(scanned.mean())).epsilon(0.02));
    CHECK(sampleZones(trace, {{sites[1]}}).empty());
}
