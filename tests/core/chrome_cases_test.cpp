#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "core/analysis/statistics.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

using ZoneSet = std::multiset<std::tuple<std::string, Nanos, Nanos>>;

void checkCases(const std::filesystem::path& folder) {
    const auto cases = nlohmann::json::parse(readFile(folder / "expected.json"));
    REQUIRE(cases.size() > 40);
    for (const auto& entry : cases.items()) {
        const std::string text = readFile(folder / entry.key());
        const nlohmann::json& expected = entry.value();
        for (const std::size_t chunkBytes : {1, 2, 3, 7, 64, 150, 1 << 20}) {
            INFO(entry.key(), " in chunks of ", chunkBytes);
            const Trace trace = loadText(text, chunkBytes);
            ZoneSet zones;
            for (const ZoneId id : allZones(trace)) {
                const Zone zone = trace.zone(id);
                zones.emplace(trace.name(zone.facts.site), zone.start, zone.unfinished ? -1 : zone.duration);
            }
            CHECK(zones == expected["zones"].get<ZoneSet>());
            CHECK(trace.messages.size() == expected["messages"].get<std::size_t>());
            CHECK(trace.counterPointCount() == expected["counter_points"].get<std::size_t>());
            CHECK(trace.problems.empty() != expected["warns"].get<bool>());
            CHECK(dump(trace) == dump(loadText(text)));
        }
    }
}

}  // namespace

TEST_CASE("every awkward case gives its answer, in chunks of any size") { checkCases("tests/data/cases"); }

TEST_CASE("corpus: the awkward cases" * needsCorpus()) { checkCases(kCorpus / "../cases"); }

TEST_CASE("corpus: real Chrome traces give the reference figures" * needsCorpus()) {
    const auto files = nlohmann::json::parse(readFile(kCorpus / "expected.json"));
    int checked = 0;
    for (const auto& entry : files.items()) {
        if (!entry.key().starts_with("chrome/")) continue;
        INFO(entry.key());
        ++checked;
        const Trace trace = loadTraceFile(kCorpus / entry.key());
        const std::map<std::string, std::uint64_t> info{{"zones", trace.zoneCount},
                                                        {"messages", trace.messages.size()},
                                                        {"counter_points", trace.counterPointCount()}};
        for (const auto& figure : entry.value()["info"].items())
            CHECK(info.at(figure.key()) == figure.value().get<std::uint64_t>());

        std::map<std::string_view, SiteStatistics> byName;
        for (const SiteStatistics& row : computeStatistics(trace).sites) byName[trace.name(row.site)] = row;
        for (const auto& name : entry.value()["names"].items()) {
            INFO(name.key());
            const SiteStatistics& row = byName[name.key()];
            CHECK(row.count == name.value()[0].get<std::uint64_t>());
            CHECK(std::abs(row.sum - name.value()[1].get<Nanos>()) <= static_cast<Nanos>(row.count));
        }
        CHECK(dump(trace) == dump(loadTraceFile(kCorpus / entry.key(), {.chunkBytes = 1000})));
    }
    CHECK(checked >= 16);
}
