#pragma once

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>

#include "tests/bench/workload.h"

// What the writers of make_scaled share.
namespace zs::bench {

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
    std::int64_t nameIndex = 0;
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
        const std::int64_t name = (tower * shape.depth + level) % shape.names;
        visit(Edge{.time = 1'000'000 + time,
                   .duration = height - 1 - 2 * level,
                   .tid = 100 + tower % shape.threads,
                   .nameIndex = name,
                   .name = zoneName(static_cast<int>(name)),
                   .begins = time % height < shape.depth,
                   .hasChild = level + 1 < shape.depth});
    }
}

inline void put(const std::string& bytes) { std::fwrite(bytes.data(), 1, bytes.size(), stdout); }

void writeFuchsia(const Shape& shape);
void writeXPlane(const Shape& shape);
void writeArt(const Shape& shape);
void writeNsight(const Shape& shape);
void writePprof(const Shape& shape);
void writeSimpleperf(const Shape& shape);

}  // namespace zs::bench
