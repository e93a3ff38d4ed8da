#pragma once

#include <mutex>
#include <vector>

#include "core/builder/row_allocator.h"
#include "core/model/lane.h"

// The ordered entrance to the model: zones that arrive in time order are packed as they come.
namespace zs {

/// The heap that the lanes of all tracks write to, from any thread.
class BlockStore {
public:
    explicit BlockStore(ByteHeap& heap) : heap_(heap) {}
    /// Packs a block, and appends it to `lane`.
    void add(std::span<const Zone> zones, Lane& lane);
    [[nodiscard]] const ByteHeap& heap() const { return heap_; }

private:
    ByteHeap& heap_;
    std::mutex mutex_;
};

class LaneWriter {
public:
    LaneWriter(BlockStore& store, TrackId track, std::uint32_t depth)
        : store_(&store), lane_(store.heap(), track, depth) {}

    /// Goes on from where `other` is, and leaves that as it was. `store` has a fork of its heap.
    LaneWriter(const LaneWriter& other, BlockStore& store)
        : store_(&store), lane_(other.lane_.fork(store.heap())), pending_(other.pending_) {}

    /// `zone` must not start before the last one ended.
    void append(const Zone& zone) {
        reserve() = zone;
        commit();
    }
    /// The same in two steps: the zone can be filled in where it is, until it is committed or dropped.
    Zone& reserve() { return pending_.emplace_back(); }
    [[nodiscard]] Zone& reserved() { return pending_.back(); }
    [[nodiscard]] const Zone& reserved() const { return pending_.back(); }
    void commit() {
        if (pending_.size() == kBlockZones) flush();
    }
    void drop() { pending_.pop_back(); }
    /// Frees the room for the rest of the block, for one of thousands that will wait long for their next zone.
    void rest() { pending_.shrink_to_fit(); }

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

    /// As for LaneWriter.
    StackWriter(const StackWriter& other, BlockStore& store);

    /// Opens a zone inside the innermost open one, and returns it for anything else to be set.
    Zone& open(Nanos start, const ZoneFacts& facts) {
        if (depth_ == lanes_.size()) addLane();
        Zone& zone = lanes_[depth_++].reserve();
        zone.start = start;
        zone.facts = facts;
        zone.firstChild = depth_ < lanes_.size() ? lanes_[depth_].size() : 0;
        return zone;
    }
    /// Closes the innermost open zone, whose duration must be set by now.
    void close() {
        const Zone& zone = innermost();
        if (--depth_ > 0 && !zone.unfinished) innermost().childTime += zone.duration;
        lanes_[depth_].commit();
    }
    [[nodiscard]] std::size_t depth() const { return depth_; }
    [[nodiscard]] Zone& innermost() { return lanes_[depth_ - 1].reserved(); }
    [[nodiscard]] const Zone& openAt(std::size_t depth) const { return lanes_[depth].reserved(); }
    /// Forgets the open zones and returns them, outermost first.
    std::vector<Zone> takeOpen();
    /// Closes what is open and moves the lanes to `out`.
    void finish(std::vector<Lane>& out);

private:
    void addLane();

    BlockStore* store_;
    TrackId track_;
    std::size_t depth_ = 0;
    std::vector<LaneWriter> lanes_;
};

/// Writes zones that do not nest, in order of start, into as few rows as will hold them.
class RowWriter {
public:
    RowWriter(BlockStore& store, TrackId track) : store_(&store), track_(track) {}

    /// As for LaneWriter.
    RowWriter(const RowWriter& other, BlockStore& store);

    void append(const Zone& zone);
    void finish(std::vector<Lane>& out);

private:
    BlockStore* store_;
    TrackId track_;
    std::vector<LaneWriter> rows_;
    RowAllocator allocator_;
};

}  // namespace zs
