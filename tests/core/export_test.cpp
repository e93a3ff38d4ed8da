#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "core/formats/chrome/writer.h"
#include "tests/support/packets.h"
#include "tests/support/random_traces.h"
#include "tests/support/saved.h"

using namespace zs;
using namespace zs::test;

namespace {

using Arrows = std::multiset<std::string>;

std::string exported(const Trace& trace) {
    StringSink out;
    chrome::write(trace, out);
    return out.bytes;
}

/// Follows the rules of Perfetto's JSON importer, as flow_plan.h gives them.
class PerfettoTwin {
public:
    explicit PerfettoTwin(const std::string& text) {
        const nlohmann::json file = nlohmann::json::parse(text);
        std::vector<std::pair<std::pair<Nanos, Nanos>, const nlohmann::json*>> events;
        for (const nlohmann::json& event : file["traceEvents"]) {
            const Nanos rank = event["ph"] == "E" ? INT64_MIN : event["ph"] == "X" ? -nanosOf(event, "dur") : 0;
            events.push_back({{nanosOf(event, "ts"), rank}, &event});
        }
        std::ranges::stable_sort(events, {}, [](const auto& entry) { return entry.first; });
        for (const auto& entry : events) take(*entry.second);
    }

    Arrows arrows;

private:
    struct Slice {
        std::string name;
        Nanos start;
        Nanos duration;  // -1 until its E
    };

    static Nanos nanosOf(const nlohmann::json& event, const char* key) {
        return std::llround(event.value(key, 0.0L) * 1000);
    }

    void take(const nlohmann::json& event) {
        const char phase = event["ph"].get<std::string>()[0];
        const Nanos now = nanosOf(event, "ts");
        std::vector<Slice>& open = threads_[event["pid"].dump() + "/" + event.value("tid", nlohmann::json()).dump()];
        if (std::string_view("BEXi").find(phase) != std::string_view::npos) {
            const Nanos duration = phase == 'B' || phase == 'E' ? -1 : nanosOf(event, "dur");
            const auto hasEnded = [&](const Slice& top) {
                const Nanos end = top.start + top.duration;
                return top.duration >= 0 && (end < now || (end == now && (top.duration != 0 || duration != 0)));
            };
            while (!open.empty() && hasEnded(open.back())) open.pop_back();
            if (phase != 'E') open.push_back({event["name"], now, duration});
            else if (!open.empty()) open.pop_back();
        }
        const bool leaves = phase == 's' || event.contains("flow_out");
        if (open.empty() || !(leaves || phase == 'f' || event.contains("flow_in"))) return;
        const std::string id = event.value("bind_id", event.value("id", nlohmann::json())).dump();
        const std::string own = fmt::format("{}@{}", open.back().name, open.back().start);
        if (leaves) origins_[id] = own;
        else if (origins_.contains(id)) arrows.insert(origins_[id] + ">" + own);
    }

    std::map<std::string, std::vector<Slice>> threads_;
    std::map<std::string, std::string> origins_;
};

void checkFlowsInPerfetto(const Trace& trace) {
    const Arrows found = PerfettoTwin(exported(trace)).arrows;
    std::vector<std::string> wrong;
    std::ranges::set_difference(found, arrowsOf(trace), std::back_inserter(wrong));
    // Perfetto can show no flow that ends before it starts.
    std::ranges::set_difference(arrowsOf(trace, true), found, std::back_inserter(wrong));
    INFO((wrong.empty() ? "" : wrong.front()));
    CHECK(wrong.size() == 0);
}

}  // namespace

TEST_CASE("property: exported zones and flows read back the same, and Perfetto's rules bind the flows alike") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Trace trace = loadText(randomJson(random, 200));
        REQUIRE(trace.flows.size() > 3);
        const Trace copy = loadText(exported(trace));
        CHECK(outline(copy) == outline(trace));
        CHECK(arrowsOf(copy) == arrowsOf(trace));
        checkFlowsInPerfetto(trace);
    }
}

TEST_CASE("corpus: Perfetto's rules bind the exported flows of real traces to the right zones" * needsCorpus()) {
    for (const char* name : {"chrome/pytorch-kineto-rocm-mi250.json", "chrome/tensorflow-1-timeline.json.gz",
                             "systrace/camera.systrace", "perfetto/android-13-pixel7pro-atrace-only.pftrace"}) {
        INFO(std::string(name));
        checkFlowsInPerfetto(loadTraceFile(kCorpus / name));
    }
}

TEST_CASE("exported flows keep their names, and ids are numbers") {
    const std::string named = exported(loadText("[" + zoneEvent("post", 0, 5) + zoneEvent("run", 9, 5, 2) + R"(
        {"ph":"s","name":"job","cat":"queue","id":1,"ts":1,"pid":1,"tid":1},
        {"ph":"f","name":"job","cat":"queue","id":1,"ts":10,"pid":1,"tid":2,"bp":"e"}])"));
    CHECK(named.find(R"("ts":10,"name":"job","cat":"queue")") != std::string::npos);

    // Two tracks of no process and one name, whose zones overlap.
    const Trace rows =
        loadText(trackPacket(1, field(2, "loads")) + trackPacket(2, field(2, "loads")) +
                 slicePackets(1, "long", 0, 10, fixedField(47, 5)) + slicePackets(2, "short", 3, 5, fixedField(48, 5)));
    const std::string text = exported(rows);
    const nlohmann::json file = nlohmann::json::parse(text);
    for (const nlohmann::json& event : file["traceEvents"]) {
        CHECK(event["pid"].is_number());
        if (event["ph"] == "f") CHECK(event["name"] == "long");
    }
    CHECK(outline(loadText(text)) == "long 0..10 self=10\nshort 3..5 self=2\n");
}
