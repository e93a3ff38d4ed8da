// Writes a trace that is large in one way, to standard output, so that the cost of ten times as much can be measured.
// It fails with status 3 where the format has no such thing.
#include <fmt/core.h>

#include <map>
#include <utility>

#include "tests/bench/scaled.h"
#include "tests/support/protobuf.h"
#include "tests/support/tracy_file.h"

namespace {

using namespace zs::bench;
using zs::test::field;

void writeJson(const Shape& shape, bool asPairs) {
    std::string args;
    for (std::int64_t key = 0; key < shape.args; ++key)
        args += fmt::format(R"({}"key{}":{})", key == 0 ? "" : ",", key, key);
    put("[");
    forEachEdge(shape, [&](const Edge& edge) {
        if (!edge.begins && !asPairs) return;
        fmt::print(R"({{"name":"{}","ph":"{}","ts":{},"dur":{},"pid":1,"tid":{},"args":{{{}}}}},)", edge.name,
                   !asPairs      ? 'X'
                   : edge.begins ? 'B'
                                 : 'E',
                   edge.time, edge.duration, edge.tid, edge.begins ? args : "");
    });
    put("]");
}

void writePerfetto(const Shape& shape) {
    std::string args;
    for (std::int64_t key = 0; key < shape.args; ++key)
        args += field(4, field(10, fmt::format("key{}", key)) + field(4, key));
    for (std::int64_t tid = 100; tid < 100 + shape.threads; ++tid)
        put(field(1, field(10, 1) + field(60, field(1, tid) + field(4, field(1, 41) + field(2, tid)))));
    forEachEdge(shape, [&](const Edge& edge) {
        const std::string event =
            field(9, edge.begins ? 1 : 2) + field(11, edge.tid) + (edge.begins ? field(23, edge.name) + args : "");
        put(field(1, field(8, edge.time * 1000) + field(10, 1) + field(11, event)));
    });
}

void writeSystrace(const Shape& shape) {
    put("# tracer: nop\n#\n");
    forEachEdge(shape, [](const Edge& edge) {
        fmt::print("  worker-{} (   41) [000] ...1 {}.{:06}: tracing_mark_write: {}\n", edge.tid, edge.time / 1'000'000,
                   edge.time % 1'000'000, edge.begins ? "B|41|" + edge.name : "E|41");
    });
}

void writeTracy(const Shape& shape) {
    zs::test::TracyFile file{.edges = {}, .roots = static_cast<int>(shape.zones / shape.depth)};
    forEachEdge(shape, [&](const Edge& edge) {
        file.edges.push_back({edge.time, !edge.begins ? -1 : edge.hasChild ? 1 : 0});
    });
    put(zs::test::packTracy(file.body(), 2));
}

void writeQProfile(const Shape& shape) {
    std::vector<std::string> threads(shape.threads);
    forEachEdge(shape, [&](const Edge& edge) {
        std::string& text = threads[edge.tid - 100];
        text += !edge.begins ? "]}"
                             : fmt::format(R"({}{{"name":"{}","runs":1,"totalTime":{},"children":[)",
                                           text.ends_with('}') ? "," : "", edge.name, edge.duration);
    });
    put(R"({"mainThreadId":0,"freq":1000000,"threads":[)");
    for (std::size_t tid = 0; tid < threads.size(); ++tid)
        fmt::print(R"({}{{"threadId":{},"startTime":0,"latestTime":9,"chains":[{}]}})", tid == 0 ? "" : ",", tid,
                   threads[tid]);
    put("]}");
}

}  // namespace

int main(int argc, char** argv) try {
    // Each with the ways in which it can be large, besides its zones.
    const std::map<std::string_view, std::pair<void (*)(const Shape&), std::string_view>> writers{
        {"complete", {[](const Shape& shape) { writeJson(shape, false); }, "names threads depth args shuffled"}},
        {"pairs", {[](const Shape& shape) { writeJson(shape, true); }, "names threads depth args shuffled"}},
        {"perfetto", {writePerfetto, "names threads depth args shuffled"}},
        {"systrace", {writeSystrace, "names threads depth shuffled"}},
        {"tracy", {writeTracy, "depth"}},
        {"qprofile", {writeQProfile, "names threads depth"}},
        {"fxt", {writeFuchsia, "names threads depth shuffled"}},
        {"xplane", {writeXPlane, "names threads depth shuffled"}},
        {"art", {writeArt, "names threads depth"}},
        {"nsys", {writeNsight, "names threads depth shuffled"}},
        {"pprof", {writePprof, "names"}},
        {"simpleperf", {writeSimpleperf, "names threads"}}};
    if (argc != 4 || !writers.contains(argv[1])) {
        std::fputs("usage: make_scaled FORMAT zones|names|threads|depth|args|shuffled ZONES\n", stderr);
        return 2;
    }
    const auto [write, ways] = writers.at(argv[1]);
    const std::string_view large = argv[2];
    Shape shape{.zones = std::atoll(argv[3]), .shuffled = large == "shuffled"};
    if (large == "names") shape.names = shape.zones;
    if (large == "threads") shape.threads = shape.zones / 100;
    if (large == "depth") shape.depth = shape.zones / 100;
    if (large == "args") shape.args = std::exchange(shape.zones, 200) / 200;
    if (large != "zones" && ways.find(large) == std::string_view::npos) return 3;
    write(shape);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
