#include "core/builder/lane_writer.h"

#include "core/base/limits.h"

namespace zs {

void BlockStore::add(std::span<const Zone> zones, Lane& lane) {
    std::array<std::uint8_t, ZoneBlock::kMaxBytes> bytes;
    const std::size_t size = ZoneBlock::pack(zones, bytes);
    std::unique_lock lock(mutex_);
    const std::uint64_t offset = heap_.append({bytes.data(), size});
    lock.unlock();
    lane.appendBlock(offset, size, zones);
}

void LaneWriter::flush() {
    store_->add(pending_, lane_);
    pending_.clear();
}

Lane LaneWriter::finish() {
    if (!pending_.empty()) flush();
    rest();
    return std::move(lane_);
}

StackWriter::StackWriter(const StackWriter& other, BlockStore& store)
    : store_(&store), track_(other.track_), depth_(other.depth_) {
    lanes_.reserve(other.lanes_.size());
    for (const LaneWriter& lane : other.lanes_) lanes_.emplace_back(lane, store);
}

void StackWriter::addLane() {
    limit::require(limit::kRows, depth_ + 1);
    lanes_.emplace_back(*store_, track_, static_cast<std::uint32_t>(depth_));
}

std::vector<Zone> StackWriter::takeOpen() {
    std::vector<Zone> zones(depth_);
    for (; depth_ > 0; --depth_) {
        zones[depth_ - 1] = innermost();
        lanes_[depth_ - 1].drop();
    }
    return zones;
}

void StackWriter::finish(std::vector<Lane>& out) {
    while (depth_ > 0) close();
    for (LaneWriter& lane : lanes_) out.push_back(lane.finish());
    lanes_.clear();
}

RowWriter::RowWriter(const RowWriter& other, BlockStore& store)
    : store_(&store), track_(other.track_), allocator_(other.allocator_) {
    for (const LaneWriter& row : other.rows_) rows_.emplace_back(row, store);
}

void RowWriter::append(const Zone& zone) {
    const std::size_t row = allocator_.place(zone.range());
    limit::require(limit::kOverlaps, row + 1);
    if (row == rows_.size()) rows_.emplace_back(*store_, track_, 0);
    rows_[row].append(zone);
}

void RowWriter::finish(std::vector<Lane>& out) {
    for (LaneWriter& row : rows_) out.push_back(row.finish());
    rows_.clear();
}

}  // namespace zs
