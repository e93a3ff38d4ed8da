#pragma once

#include <mutex>
#include <queue>
#include <utility>
#include <vector>

#include "core/model/lane.h"

// The ordered entrance to the model: zones that arrive in time order are packed as they come.
namespace zs {

/// The heap that the lanes of all tracks write to, from any thread.
class BlockStore {
public:
    explicit BlockStore(ByteHeap& heap) : heap_(heap) {}
    std::uint64_t add(std::span<const Zone> zones);
    [[nodiscard]] const ByteHeap& heap() const { return heap_; }

private:
    ByteHeap& heap_;
    std::mutex mutex_;
};

class LaneWriter {
public:
    LaneWriter(BlockStore& store, TrackId track, std::uint32_t depth)
        : store_(&store), lane_(store.heap(), track, depth) {}

    /// `zone` must not start before the last one ended.
    void append(const Zone& zone) {
        pending_.push_back(zone);
        if (pending_.size() == kBlockZones) flush();
    }
    [[nodiscard]] ZoneIndex size() const { return lane_.size() + static_cast<ZoneIndex>(pending_.size()); }
    Lane finish();

private:
    void flush();

    BlockStore* store_;
    Lane lane_;
    std::vector<Zone> pending_;
};

/// Writes properly nested zones, a lane for each depth, and links parents to children.
class StackWriter {
public:
    StackWriter(BlockStore& store, TrackId track) : store_(&store), track_(track) {}

    /// Opens a zone inside the innermost open one.
    void open(const Zone& zone);
    /// Closes the innermost open zone, whose duration must be set by now.
    void close();
    [[nodiscard]] std::size_t depth() const { return open_.size(); }
    [[nodiscard]] Zone& innermost() { return open_.back(); }
    /// Forgets the open zones and returns them, outermost first.
    std::vector<Zone> takeOpen() { return std::exchange(open_, {}); }
    /// Closes what is open and moves the lanes to `out`.
    void finish(std::vector<Lane>& out);

private:
    BlockStore* store_;
    TrackId track_;
    std::vector<Zone> open_;
    std::vector<LaneWriter> lanes_;
};

/// Writes zones that do not nest, in order of start, into as few rows as will hold them.
class RowWriter {
public:
    RowWriter(BlockStore& store, TrackId track) : store_(&store), track_(track) {}

    void append(const Zone& zone);
    void finish(std::vector<Lane>& out);

private:
    template <class T>
    using MinHeap = std::priority_queue<T, std::vector<T>, std::greater<>>;

    BlockStore* store_;
    TrackId track_;
    std::vector<LaneWriter> rows_;
    MinHeap<std::pair<Nanos, std::size_t>> busyUntil_;
    MinHeap<std::size_t> free_;
};

}  // namespace zs
