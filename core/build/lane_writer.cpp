#include "core/build/lane_writer.h"

namespace zs {

std::uint64_t BlockStore::add(std::span<const Zone> zones) {
    std::array<std::uint8_t, ZoneBlock::kMaxBytes> bytes;
    const std::size_t size = ZoneBlock::pack(zones, bytes);
    const std::lock_guard lock(mutex_);
    return heap_.append({bytes.data(), size});
}

void LaneWriter::flush() {
    lane_.appendBlock(store_->add(pending_), pending_);
    pending_.clear();
}

Lane LaneWriter::finish() {
    if (!pending_.empty()) flush();
    pending_.shrink_to_fit();
    return std::move(lane_);
}

void StackWriter::open(const Zone& zone) {
    const std::size_t level = open_.size();
    if (level == lanes_.size()) lanes_.emplace_back(*store_, track_, static_cast<std::uint32_t>(level));
    open_.push_back(zone);
    open_.back().firstChild = level + 1 < lanes_.size() ? lanes_[level + 1].size() : 0;
}

void StackWriter::close() {
    const std::size_t level = open_.size() - 1;
    const Zone& zone = open_[level];
    lanes_[level].append(zone);
    if (level > 0 && !zone.unfinished) open_[level - 1].childTime += zone.duration;
    open_.pop_back();
}

void StackWriter::finish(std::vector<Lane>& out) {
    while (!open_.empty()) close();
    for (LaneWriter& lane : lanes_) out.push_back(lane.finish());
    lanes_.clear();
}

void RowWriter::append(const Zone& zone) {
    for (; !busyUntil_.empty() && busyUntil_.top().first <= zone.start; busyUntil_.pop())
        free_.push(busyUntil_.top().second);
    if (free_.empty()) {
        free_.push(rows_.size());
        rows_.emplace_back(*store_, track_, 0);
    }
    rows_[free_.top()].append(zone);
    busyUntil_.emplace(zone.end(), free_.top());
    free_.pop();
}

void RowWriter::finish(std::vector<Lane>& out) {
    for (LaneWriter& row : rows_) out.push_back(row.finish());
    rows_.clear();
}

}  // namespace zs
