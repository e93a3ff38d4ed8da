#include "core/build/async_pairing.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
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

    std::optional<std::size_t> close(const AsyncEdge& end, const std::vector<AsyncEdge>& edges) {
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

    [[nodiscard]] bool isOpen(std::size_t index) const { return open_[index]; }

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
    absl::flat_hash_map<Key, std::vector<std::size_t>> lists_;
};

}  // namespace

void pairAsyncEdges(std::vector<AsyncEdge> edges, Trace& trace,
                    const std::function<void(const AsyncEdge&, const StagedEvent&)>& emit) {
    std::ranges::stable_sort(edges, {}, &AsyncEdge::time);
    OpenBegins open(edges.size());
    for (std::size_t index = 0; index < edges.size(); ++index) {
        const AsyncEdge& edge = edges[index];
        if (edge.isBegin) {
            open.add(index, edge);
        } else if (const auto match = open.close(edge, edges)) {
            const AsyncEdge& begin = edges[*match];
            StagedEvent zone{.time = begin.time, .duration = edge.time - begin.time, .facts = begin.facts};
            zone.facts.args = trace.args.merge(begin.facts.args, edge.facts.args);
            emit(begin, zone);
        } else {
            trace.problems.report(problem::kStrayEnd, edge.offset);
        }
    }
    for (std::size_t index = 0; index < edges.size(); ++index) {
        if (!open.isOpen(index)) continue;
        const AsyncEdge& begin = edges[index];
        trace.problems.report(problem::kUnfinishedZone, begin.offset);
        emit(begin,
             {.kind = StagedEvent::Kind::Unfinished, .time = begin.time, .facts = begin.facts, .offset = begin.offset});
    }
}

}  // namespace zs
