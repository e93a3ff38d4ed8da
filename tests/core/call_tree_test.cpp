#include <fmt/core.h>

#include <map>

#include "core/analysis/calls/branch_walk.h"
#include "core/analysis/samples.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

namespace {

struct PathFigures {
    std::uint64_t count = 0;
    Nanos total = 0;
    Nanos self = 0;
    Nanos max = kUnknownTime;
    bool operator==(const PathFigures&) const = default;
};
using CallPath = std::vector<StringId>;
using FiguresByPath = std::map<CallPath, PathFigures>;

/// The slow twin: one zone at a time, by recursion. Returns the zone's total.
Nanos addCalls(const Trace& trace, ZoneId id, TimeRange range, CallPath path, FiguresByPath& down, FiguresByPath& up) {
    const auto lengthOf = [&](const Zone& zone) {
        return std::min(zone.end(), range.end) - std::max(zone.start, range.start);
    };
    const Zone zone = trace.zone(id);
    if (lengthOf(zone) < (zone.duration > 0 ? 1 : 0)) return 0;
    path.push_back(trace.site(zone.facts.site).name);
    Nanos below = 0;
    const ZoneRun children = trace.childrenOf(id);
    for (ZoneIndex child = children.first; child < children.last; ++child)
        below += addCalls(trace, {children.lane, child}, range, path, down, up);
    const Nanos total = zone.unfinished ? below : lengthOf(zone);
    const auto count = [&](PathFigures& figures, bool isOutermost) {
        figures.total += isOutermost ? total : 0;
        if (zone.unfinished) return;
        figures = {figures.count + 1, figures.total, figures.self + total - below, std::max(figures.max, total)};
    };
    count(down[path], true);
    for (std::ptrdiff_t length = 1; length <= std::min<std::ptrdiff_t>(2, std::ssize(path)); ++length) {
        const bool isOutermost =
            std::search(path.begin(), path.end(), path.end() - length, path.end()) == path.end() - length;
        count(up[CallPath(path.rbegin(), path.rbegin() + length)], isOutermost);
    }
    return total;
}

void listBranches(const CallTree& tree, const std::vector<Branch>& branches, Direction direction, CallPath path,
                  FiguresByPath& out) {
    path.emplace_back();
    for (const Branch& branch : branches) {
        path.back() = branch.key.name;
        out[path] = {branch.count, branch.total, branch.self, branch.max};
        if (direction == Direction::Callees || path.size() < 2)
            listBranches(tree, nextBranches(tree, branch, direction), direction, path, out);
    }
}

void checkAgainstRecursion(const Trace& trace, TimeRange range) {
    std::array<FiguresByPath, 2> expected;
    for (const ZoneId id : allZones(trace)) {
        const TrackId track = trace.lane(id.lane).track();
        if (trace.lane(id.lane).depth() == 0 && trace.track(track).hasCpuZones() && !trace.isSummary(track))
            addCalls(trace, id, range, {}, expected[0], expected[1]);
    }
    const CallTree tree = buildCallTree(trace, {.range = range});
    for (const Direction direction : {Direction::Callees, Direction::Callers}) {
        FiguresByPath found;
        listBranches(tree, firstBranches(tree, direction), direction, {}, found);
        CHECK(found == expected[raw(direction)]);
    }
    CHECK(tree.nodes.size() == expected[0].size() + 1);
}

}  // namespace

TEST_CASE("property: call trees match a plain recursion, in both directions and in any range") {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Random random(seed);
        std::string text = "[";
        std::array<int, 2> depths{};
        for (int time = 0; time < 500; ++time) {
            const std::int64_t tid = random.below(2);
            const bool begins = depths[tid] == 0 || random.below(9) > depths[tid] + static_cast<int>(seed % 4);
            depths[tid] += begins ? 1 : -1;
            text += fmt::format(R"({{"ph":"{}","name":"{}","ts":{},"pid":1,"tid":{}}},)", begins ? 'B' : 'E',
                                begins ? fmt::format("f{}", random.below(seed % 2 == 0 ? 3 : 30)) : "", time, tid);
        }
        const Trace trace = loadText(text);
        checkAgainstRecursion(trace, kAllTime);
        checkAgainstRecursion(trace, {random.below(200'000), 200'000 + random.below(300) * 1000});
    }
}

TEST_CASE("property: the branches of deep recursion are those that following each member gives") {
    const auto figures = [](const Branch& branch, std::size_t depth) {
        return std::tuple(depth, branch.key, branch.site, branch.count, branch.total, branch.self, branch.min,
                          branch.mean, branch.max);
    };
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        std::string text = "[";
        for (int tid = 0, time = 0; tid < 2; ++tid) {
            const auto add = [&](char phase, std::int64_t name) {
                text += fmt::format(R"({{"ph":"{}","name":"{}","ts":{},"pid":1,"tid":{}}},)", phase,
                                    phase == 'B' ? fmt::format("f{}", name) : "", ++time, tid);
            };
            for (std::uint64_t depth = 0; depth < 400; ++depth) {
                add('B', random.below(40) == 0 ? 2 : static_cast<std::int64_t>(depth % (1 + seed % 2)));
                if (random.below(8) != 0) continue;
                add('B', random.below(4));
                add('E', 0);
            }
            for (int depth = seed % 3 == 0 ? 5 : 0; depth < 400; ++depth) add('E', 0);
        }
        const Trace trace = loadText(text);
        const CallTree tree = buildCallTree(trace, {.byThread = seed % 4 < 2});
        std::vector<Branch> first = firstBranches(tree, Direction::Callers);
        std::erase_if(first, [&](const Branch& branch) { return trace.strings[branch.key.name] != "f0"; });
        for (const Direction direction : {Direction::Callees, Direction::Callers}) {
            std::vector<decltype(figures({}, 0))> found;
            std::size_t members = 0;
            forEachBranch(tree, first, direction, SIZE_MAX, [&](const Branch& branch, std::size_t depth) {
                found.push_back(figures(branch, depth));
                members += branch.members.size();
            });
            CHECK(members == 0);
            decltype(found) expected;
            const std::function<void(const Branch&, std::size_t)> list = [&](const Branch& branch, std::size_t depth) {
                expected.push_back(figures(branch, depth));
                for (const Branch& next : nextBranches(tree, branch, direction)) list(next, depth + 1);
            };
            list(first.at(0), 0);
            CHECK((found == expected));
        }
    }
}

TEST_CASE("a tree by running time, by thread, or of some threads") {
    const Trace trace = loadText("[" + zoneEvent("a", 0, 10, 1, R"("tdur":6)") +
                                 zoneEvent("b", 1, 4, 1, R"("tdur":1)") + zoneEvent("a", 0, 20, 2));
    const CallTree running = buildCallTree(trace, {.source = CallSource::RunningTime});
    CHECK(running.nodes[1].total == 6000);
    CHECK(running.nodes[1].self == 5000);
    const CallTree apart = buildCallTree(trace, {.byThread = true});
    CHECK(callTitle(trace, apart.nodes[1].key) == "Thread 2");
    CHECK(apart.nodes[1].total == 20'000);
    CHECK(buildCallTree(trace, {.hidden = {TrackId{1}}}).nodes[0].total == 10'000);
}

TEST_CASE("a tree of samples agrees with Statistics") {
    const Trace trace = loadTraceFile("tests/data/tracy/toygame-0.14.0.tracy");
    const std::vector<Branch> names =
        firstBranches(buildCallTree(trace, {.source = CallSource::Samples}), Direction::Callers);
    const std::vector<SampledFunction> functions = sampledFunctions(trace, {});
    REQUIRE(names.size() == functions.size());
    for (const SampledFunction& function : functions) {
        const Branch& branch = *std::ranges::find(names, CallKey{function.frame.function}, &Branch::key);
        CHECK(branch.count == function.inclusive);
        CHECK(branch.self == static_cast<Nanos>(function.self) * *weightsOf(trace, {}).begin());
    }
}

TEST_CASE("corpus: call trees of the real traces match a plain recursion" * needsCorpus()) {
    for (const char* folder : {"chrome", "perfetto", "systrace", "tracy"}) {
        for (const auto& entry : std::filesystem::directory_iterator(kCorpus / folder)) {
            const std::string name = entry.path().filename().string();
            if (name.ends_with("expected.json") ||
                (std::string_view(folder) == "tracy" && !name.ends_with("0.14.0.tracy")))
                continue;
            CAPTURE(name);
            checkAgainstRecursion(loadTraceFile(entry.path()), kAllTime);
        }
    }
}
