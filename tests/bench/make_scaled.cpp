// Writes a trace that is large in one way, to standard output, so that the cost of ten times as much can be measured.
// It fails with status 3 where the format has no such thing.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

#include "tests/bench/workload.h"
#include "tests/support/protobuf.h"
#include "tests/support/tracy_file.h"

namespace {

using zs::test::field;

struct Shape {
    std::int64_t zones = 0;
    std::int64_t names = 100;
    std::int64_t threads = 1;
    std::int64_t depth = 4;
    std::int64_t args = 0;  ///< Of each zone.
    bool shuffled = false;
};

struct Edge {
    std::int64_t time = 0;
    std::int64_t duration = 0;
    std::int64_t tid = 0;
    std::string name;
    bool begins = false;
    bool hasChild = false;
};

/// Towers of nested zones, which the threads take in turn. Times are microseconds.
template <class Visit>
void forEachEdge(const Shape& shape, Visit visit) {
    const std::int64_t height = 2 * shape.depth;
    std::vector<std::int64_t> order(shape.zones / shape.depth * height);
    std::iota(order.begin(), order.end(), 0);
    if (shape.shuffled) std::ranges::shuffle(order, std::mt19937_64(static_cast<std::uint64_t>(shape.zones)));
    for (const std::int64_t time : order) {
        const std::int64_t tower = time / height;
        const std::int64_t level = std::min(time % height, height - 1 - time % height);
        visit(Edge{.time = 1'000'000 + time,
                   .duration = height - 1 - 2 * level,
                   .tid = 100 + tower % shape.threads,
                   .name = zs::bench::zoneName(static_cast<int>((tower * shape.depth + level) % shape.names)),
                   .begins = time % height < shape.depth,
                   .hasChild = level + 1 < shape.depth});
    }
}

void put(const std::string& bytes) { std::fwrite(bytes.data(), 1, bytes.size(), stdout); }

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
    if (argc != 4) {
        std::fputs(
            "usage: make_scaled complete|pairs|perfetto|systrace|tracy|qprofile "
            "zones|names|threads|depth|args|shuffled ZONES\n",
            stderr);
        return 2;
    }
    const std::string_view format = argv[1];
    const std::string_view large = argv[2];
    Shape shape{.zones = std::atoll(argv[3]), .shuffled = large == "shuffled"};
    if (large == "names") shape.names = shape.zones;
    if (large == "threads") shape.threads = shape.zones / 100;
    if (large == "depth") shape.depth = shape.zones / 100;
    if (large == "args") shape.args = std::exchange(shape.zones, 200) / 200;
    const bool hasArgs = format == "complete" || format == "pairs" || format == "perfetto";
    if ((large == "args" && !hasArgs) || (shape.shuffled && (format == "tracy" || format == "qprofile")) ||
        (format == "tracy" && (large == "names" || large == "threads")))
        return 3;
    if (format == "complete" || format == "pairs") writeJson(shape, format == "pairs");
    else if (format == "perfetto") writePerfetto(shape);
    else if (format == "systrace") writeSystrace(shape);
    else if (format == "tracy") writeTracy(shape);
    else writeQProfile(shape);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
