#include "core/builder/async_pairing.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

namespace zs {
namespace {

/// The open begins. Each is listed under every way in which an end may ask for it; closed ones leave a list
/// when they reach its top.
class OpenBegins {
public:
    explicit OpenBegins(std::size_t edgeCount) : open_(edgeCount) {}

    void add(std::size_t index, const AsyncEdge& begin) {
        open_[index] = true;
        for (const Key& key : keysOf(begin)) lists_[key].push_back(index);
    }

    std::optional<std::size_t> close(const AsyncEdge& end, const BigVector<AsyncEdge>& edges) {
        for (const std::uint32_t process : {raw(end.process), kAnyProcess}) {
            const auto list = lists_.find(Key{end.key, end.facts.site, process});
            if (list == lists_.end()) continue;
            const std::size_t index = list->second.back();
            open_[index] = false;
            for (const Key& key : keysOf(edges[index])) prune(key);
            return index;
        }
        return std::nullopt;
    }

private:
    using Key = std::tuple<std::uint64_t, SiteId, std::uint32_t>;
    static constexpr std::uint32_t kAnyProcess = UINT32_MAX;

    static std::array<Key, 4> keysOf(const AsyncEdge& begin) {
        return {{{begin.key, begin.facts.site, raw(begin.process)},
                 {begin.key, begin.facts.site, kAnyProcess},
                 {begin.key, SiteId::None, raw(begin.process)},
                 {begin.key, SiteId::None, kAnyProcess}}};
    }

    void prune(const Key& key) {
        std::vector<std::size_t>& list = lists_[key];
        while (!list.empty() && !open_[list.back()]) list.pop_back();
        if (list.empty()) lists_.erase(key);
    }

    std::vector<bool> open_;
    BigMap<Key, std::vector<std::size_t>> lists_;
};

}  // namespace

AsyncZones::AsyncZones(BigVector<AsyncEdge> edges, Trace& trace) : edges_(std::move(edges)), links_(edges_.size()) {
    sortEdges();
    OpenBegins open(edges_.size());
    for (std::size_t index = 0; index < edges_.size(); ++index) {
        const AsyncEdge& edge = edges_[index];
        if (edge.isBegin) {
            open.add(index, edge);
        } else if (const auto match = open.close(edge, edges_)) {
            links_[*match].end = index;
            edges_[*match].facts.args = trace.args.merge(edges_[*match].facts.args, edge.facts.args);
        } else {
            trace.problems.report(problem::kStrayEnd, edge.offset);
        }
    }
    nest();
}

void AsyncZones::sortEdges() {
    // clang writes both ends of a zone when it is over, so a parent comes after a child that began with it. Such a
    // pair is moved before the pairs that it holds.
    const auto isPair = [&](std::size_t at) {
        return at + 1 < edges_.size() && edges_[at].nests && edges_[at].isBegin && !edges_[at + 1].isBegin &&
               edges_[at].key == edges_[at + 1].key;
    };
    BigVector<std::size_t> places(edges_.size());
    std::iota(places.begin(), places.end(), 0);
    BigMap<std::pair<std::uint64_t, Nanos>, std::size_t> firstPairs;
    for (std::size_t at = 0; at < edges_.size(); ++at) {
        if (!isPair(at) || edges_[at + 1].time <= edges_[at].time || edges_[at].facts.site != edges_[at + 1].facts.site)
            continue;
        // An earlier pair of its time that is still open then can only be inside it.
        const auto [first, isNew] = firstPairs.try_emplace({edges_[at].key, edges_[at].time}, at);
        if (!isNew) places[at] = first->second;
    }
    BigVector<std::size_t> order(edges_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t at) { return std::tuple(edges_[at].time, places[at], ~at); });
    BigVector<AsyncEdge> sorted;
    sorted.reserve(order.size());
    for (const std::size_t at : order) sorted.push_back(edges_[at]);
    edges_ = std::move(sorted);
}

void AsyncZones::nest() {
    // Ends that were lost would otherwise put each use of an id inside the one before.
    constexpr std::size_t kMostUnfinished = 64;
    struct Tree {
        std::vector<std::size_t> open;
        std::size_t last = kNone;
    };
    const auto endOf = [&](std::size_t begin) {
        return links_[begin].end == kNone ? kTimeLimit + 1 : edges_[links_[begin].end].time;
    };
    BigMap<std::pair<std::uint64_t, ProcessId>, Tree> trees;
    for (std::size_t index = 0; index < edges_.size(); ++index) {
        const AsyncEdge& edge = edges_[index];
        if (!edge.nests) continue;
        const auto entry = trees.try_emplace({edge.key, edge.process}).first;
        auto& [open, last] = entry->second;
        while (!open.empty() && links_[open.back()].end <= index) open.pop_back();
        if (edge.isBegin && !open.empty() && links_[index].end == kNone && links_[open.back()].end == kNone &&
            (open.size() == kMostUnfinished || edges_[open.front()].facts.site == edge.facts.site))
            open.clear();
        // One that outlasts the open zone is nobody's child, and stands alone.
        if (edge.isBegin && (open.empty() || endOf(index) <= endOf(open.back()))) {
            if (!open.empty()) {
                links_[index].parent = open.back();
                links_[last].next = index;
            }
            open.push_back(last = index);
        }
        if (open.empty()) trees.erase(entry);
    }
}

void AsyncZones::forEachTree(const std::function<void(const AsyncEdge&, std::span<const StagedEvent>)>& visit) const {
    std::vector<StagedEvent> events;
    for (std::size_t root = 0; root < edges_.size(); ++root) {
        if (!edges_[root].isBegin || links_[root].parent != kNone) continue;
        events.clear();
        std::size_t open = kNone;
        const auto closeUpTo = [&](std::size_t parent) {
            for (; open != parent; open = links_[open].parent) {
                if (const std::size_t end = links_[open].end; end != kNone)
                    events.push_back(
                        {.kind = StagedEvent::Kind::End, .time = edges_[end].time, .offset = edges_[end].offset});
            }
        };
        for (std::size_t begin = root; begin != kNone; begin = links_[begin].next) {
            closeUpTo(links_[begin].parent);
            events.push_back({.kind = StagedEvent::Kind::Begin,
                              .time = edges_[begin].time,
                              .facts = edges_[begin].facts,
                              .offset = edges_[begin].offset});
            open = begin;
        }
        closeUpTo(kNone);
        visit(edges_[root], events);
    }
}

}  // namespace zs
