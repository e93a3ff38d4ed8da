// Time that is in two zones counts once: recursion, clang's totals, and what PyTorch repeats on a stream.
#include <map>
#include <nlohmann/json.hpp>

#include "core/analysis/busy.h"
#include "core/analysis/compare/name_times.h"
#include "core/analysis/find.h"
#include "core/analysis/launches.h"
#include "core/analysis/statistics.h"
#include "tests/support/random_traces.h"
#include "tests/support/saved.h"

using namespace zs;
using namespace zs::test;

namespace {

Nanos plainOutermostTotal(const Trace& trace, SiteId site, TimeRange range) {
    const auto counts = [&](ZoneId id) {
        return trace.zone(id).facts.site == site && range.contains(trace.zone(id).range());
    };
    Nanos total = 0;
    for (const ZoneId id : allZones(trace)) {
        bool isOutermost = counts(id);
        for (auto above = trace.parentOf(id); above; above = trace.parentOf(*above))
            isOutermost = isOutermost && !counts(*above);
        total += isOutermost ? trace.zone(id).duration : 0;
    }
    return total;
}

std::map<std::string_view, Nanos> totalsByName(const Trace& trace, SiteKind kind = SiteKind::Cpu) {
    std::map<std::string_view, Nanos> totals;
    for (const SiteFigures& row : computeStatistics(trace, kAllTime, kind).sites)
        totals[trace.name(row.site)] += row.total;
    return totals;
}

}  // namespace

TEST_CASE("property: a total counts only the zones with no ancestor of their name") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random(seed);
        const Trace loaded = loadText(randomJson(random, 600));
        const Trace stored = loadText(saved(loaded));
        for (const Trace* trace : {&loaded, &stored}) {
            for (const TimeRange range :
                 {kAllTime, TimeRange{random.below(300'000), 300'000 + random.below(300'000)}}) {
                for (const SiteFigures& row : computeStatistics(*trace, range).sites) {
                    CHECK(row.total == plainOutermostTotal(*trace, row.site, range));
                    CHECK(findZones(*trace, {{row.site}, Metric::Duration, range}).total == row.total);
                }
            }
            Nanos outermost = 0;
            for (const ZoneId id : allZones(*trace))
                outermost += trace->lane(id.lane).depth() == 0 ? trace->zone(id).duration : 0;
            CHECK(findZones(*trace, {findSites(*trace, {.text = "n"})}).total == outermost);
            for (const NameTimes& name : timesByName(*trace, {}, {}))
                CHECK(name.total == totalsByName(*trace).at(name.name));
        }
    }
}

TEST_CASE("clang's totals are listed, and are no work") {
    const Trace trace = loadText("[" + zoneEvent("Frontend", 0, 600) + zoneEvent("Total price", 700, 5) +
                                 zoneEvent("Total Frontend", 0, 600, 2, R"("args":{"count":1,"avg ms":0})"));
    CHECK(totalsByName(trace) ==
          std::map<std::string_view, Nanos>{{"Frontend", 600'000}, {"Total Frontend", 0}, {"Total price", 5000}});
    CHECK(findZones(trace, {findSites(trace, {.text = "Frontend"})}).total == 600'000);
    CHECK(trace.isSummary(TrackId{1}));
}

TEST_CASE("PyTorch: annotations on a stream are apart from its kernels, and the backward pass counts for its caller") {
    const auto flow = [](char phase, int id, int time, int tid) {
        return nlohmann::json{{"ph", std::string(1, phase)},
                              {"id", id},
                              {"ts", time},
                              {"pid", 1},
                              {"tid", tid},
                              {"cat", "ac2g"},
                              {"name", "ac2g"},
                              {"bp", "e"}}
                   .dump() +
               ",";
    };
    const Trace trace =
        loadText("[" + zoneEvent("step", 0, 100, 1, R"("cat":"user_annotation")") + zoneEvent("launch", 1, 2) +
                 flow('s', 1, 1, 1) + zoneEvent("cudaMalloc", 5, 2) + flow('f', 9, 5, 1) +
                 zoneEvent("autograd::engine::evaluate_function: AddBackward0", 20, 10, 2) + flow('s', 2, 21, 2) +
                 zoneEvent("step", 9, 60, 7, R"("cat":"gpu_user_annotation")") + zoneEvent("add", 10, 4, 7) +
                 flow('f', 1, 10, 7) + zoneEvent("mul", 60, 8, 7) + flow('f', 2, 60, 7));
    CHECK(problemCounts(trace).empty());
    CHECK(totalsByName(trace).at("step") == 100'000);
    CHECK(totalsByName(trace, SiteKind::Gpu).at("step") == 60'000);
    const ZoneId kernel = zoneNamed(trace, "add");
    CHECK(trace.lane(kernel.lane).depth() == 0);
    CHECK(loadOf(trace, trace.lane(kernel.lane).track(), trace.bounds, 0, {}).value().busy == 12'000);
    CHECK(launchedBy(trace, zoneNamed(trace, "step"), {}).size() == 2);
}
