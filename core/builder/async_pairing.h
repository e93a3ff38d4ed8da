#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/builder/staging.h"
#include "core/model/trace.h"

namespace zs {

/// One end of a zone that may begin and end on different threads.
struct AsyncEdge {
    Nanos time = 0;
    std::uint64_t key = 0;  ///< Equal for the two ends; the name is not part of it.
    std::uint64_t offset = 0;
    ZoneFacts facts;  ///< An end may have no site.
    ProcessId process{};
    StringId trackName{};  ///< If empty, the name of the zone.
    bool isBegin = false;
    bool nests = false;  ///< Its zone is the child of an open one with the same key and process.
};

/// Pairs the edges in time order. An end closes the latest open begin with its key and name, and prefers one from its
/// own process, since writers rarely keep ids apart across them.
class AsyncZones {
public:
    AsyncZones(BigVector<AsyncEdge> edges, Trace& trace);

    /// Gives each outermost zone's begin, in time order, and the begins and ends of it and of all inside it, as they
    /// nest. A zone that never ended has no end.
    void forEachTree(const std::function<void(const AsyncEdge& root, std::span<const StagedEvent> edges)>& visit) const;

private:
    static constexpr std::size_t kNone = SIZE_MAX;

    /// For a begin, as places among the edges.
    struct Links {
        std::size_t end = kNone;
        std::size_t parent = kNone;
        std::size_t next = kNone;  ///< The next begin of its tree.
    };

    void sortEdges();
    void nest();

    BigVector<AsyncEdge> edges_;
    BigVector<Links> links_;
};

}  // namespace zs
