#pragma once

#include <optional>
#include <vector>

#include "core/model/byte_heap.h"
#include "core/model/column.h"
#include "core/model/zone_block.h"

namespace zs {

/// Consecutive zones of one lane, summed up.
struct ZoneSummary {
    Nanos start = 0;
    Nanos end = 0;
    Nanos busy = 0;
    Nanos widestGap = 0;
    Nanos longest = 0;  ///< The duration of the longest zone; the first, on a tie.
    ZoneIndex longestIndex = 0;
    SiteId longestSite{};

    /// Takes in the zones that follow.
    void extend(const ZoneSummary& next) {
        widestGap = std::max({widestGap, next.widestGap, next.start - end});
        end = next.end;
        busy += next.busy;
        if (next.longest <= longest) return;
        longest = next.longest;
        longestIndex = next.longestIndex;
        longestSite = next.longestSite;
    }

    static void describe(auto&& column) {
        column("start", &ZoneSummary::start, kTime);
        column("end", &ZoneSummary::end, kEndTime);
        column("busy", &ZoneSummary::busy, kLength);
        column("widest_gap", &ZoneSummary::widestGap, kLength);
        column("longest", &ZoneSummary::longest, kLength);
        column("longest_index", &ZoneSummary::longestIndex);
        column("longest_site", &ZoneSummary::longestSite);
    }
};

/// Something to draw: one zone, or neighbours too small to tell apart.
struct Span : ZoneSummary {
    ZoneIndex first = 0;
    ZoneIndex count = 0;
};

/// The zones at one depth of one track. They never overlap, so starts and ends are both sorted.
/// They are packed in blocks, under a pyramid of summaries that grows by appending.
class Lane {
public:
    /// The most that a merged span covers, in steps, when it has no gap as wide as a step.
    static constexpr Nanos kSolidSteps = 8;

    Lane() = default;
    Lane(const ByteHeap& heap, TrackId track, std::uint32_t depth) : heap_(&heap), track_(track), depth_(depth) {}

    /// As Column::fork(). `heap` is a fork of its own.
    [[nodiscard]] Lane fork(const ByteHeap& heap) const;

    /// Takes its blocks, and where each starts, from a file.
    void map(MappedBytes blocks, Column<std::uint64_t> offsets);
    /// For a mapped lane: has each block checked at its first use. False if it lacks blocks or summaries.
    bool limitTo(const ZoneLimits& limits);

    /// Adds a block that is already in the heap. Only the last block may be short.
    void appendBlock(std::uint64_t offset, std::size_t bytes, std::span<const Zone> zones);

    void moveTo(TrackId track) { track_ = track; }
    /// Where a block is in its heap.
    [[nodiscard]] std::uint64_t offsetOf(std::uint32_t block) const { return offsets_[block]; }

    [[nodiscard]] TrackId track() const { return track_; }
    /// Above 0, the parents are in the lane before this one.
    [[nodiscard]] std::uint32_t depth() const { return depth_; }
    [[nodiscard]] ZoneIndex size() const { return size_; }
    [[nodiscard]] bool hasNotes() const { return hasNotes_; }
    [[nodiscard]] std::uint64_t packedBytes() const { return packedBytes_; }
    [[nodiscard]] std::uint32_t blockCount() const { return static_cast<std::uint32_t>(offsets_.size()); }
    [[nodiscard]] const ZoneSummary& blockSummary(std::uint32_t block) const { return levels_[0][block]; }
    [[nodiscard]] const std::vector<Column<ZoneSummary>>& levels() const { return levels_; }
    [[nodiscard]] ZoneBlock block(std::uint32_t block) const {
        return {mapped_ ? mappedBlock(block) : heap_->at(offsets_[block], ZoneBlock::kMaxBytes),
                blockSummary(block).start, sizeOfBlock(block)};
    }
    /// A wrong index from a file leads to a block that is not there, which is refused.
    [[nodiscard]] ZoneBlock blockAround(ZoneIndex index) const {
        return block(index < size_ ? index / kBlockZones : blockCount());
    }
    [[nodiscard]] Zone zone(ZoneIndex index) const { return blockAround(index).zone(index % kBlockZones); }

    /// All its zones, of which there must be one.
    [[nodiscard]] ZoneSummary whole() const;
    /// The first zone that ends at or after `time`, or size().
    [[nodiscard]] ZoneIndex firstEndingFrom(Nanos time) const;
    /// The first zone that starts at or after `time`, or size().
    [[nodiscard]] ZoneIndex firstStartingFrom(Nanos time) const;
    /// How much of `range` its zones cover. Nothing if none touches it.
    [[nodiscard]] std::optional<Nanos> busyIn(TimeRange range) const;
    /// The longest zone that touches `range`.
    [[nodiscard]] std::optional<ZoneIndex> longestIn(TimeRange range) const;
    /// The longest of the zones [first, last), which must not be empty.
    [[nodiscard]] ZoneIndex longestOf(ZoneIndex first, ZoneIndex last) const;

    /// Replaces `out` with what to draw in `range`. Zones shorter than `step`, a power of two, merge with
    /// those that start in the same multiple of it. So the cost follows range / step and not the number of
    /// zones, and the picture holds still while the range moves. Returns how many blocks it had to unpack.
    std::size_t summarize(TimeRange range, Nanos step, std::vector<Span>& out) const;

    /// All but its blocks and their offsets.
    static void describe(auto&& column) {
        column("track", &Lane::track_);
        column("depth", &Lane::depth_);
        column("size", &Lane::size_);
        column("has_notes", &Lane::hasNotes_);
        column("level", &Lane::levels_);
    }

private:
    static constexpr unsigned kFanOutBits = 2;
    static constexpr std::size_t kFanOut = std::size_t{1} << kFanOutBits;

    struct Checks {
        ZoneLimits limits;
        std::vector<std::atomic<std::uint64_t>> passed;  // a bit for each block
    };

    [[nodiscard]] ZoneIndex sizeOfBlock(std::uint32_t block) const {
        return std::min(kBlockZones, size_ - block * kBlockZones);
    }
    [[nodiscard]] const std::uint8_t* mappedBlock(std::uint32_t block) const;

    /// Walks the pyramid over `range` in time order. `takeWhole(span)` may accept a node; otherwise it is
    /// opened, and at the bottom `takeBlock(zones, first)` gets each block.
    template <class TakeWhole, class TakeBlock>
    void descend(TimeRange range, TakeWhole takeWhole, TakeBlock takeBlock) const;

    /// The longest of the zones in `range` that `within(span)` accepts.
    template <class Within>
    std::optional<ZoneIndex> longest(TimeRange range, Within within) const;

    const ByteHeap* heap_ = nullptr;
    MappedBytes mapped_;  // in the place of the heap
    std::unique_ptr<Checks> checks_;
    std::uint64_t packedBytes_ = 0;
    TrackId track_ = TrackId::None;
    std::uint32_t depth_ = 0;
    ZoneIndex size_ = 0;
    bool hasNotes_ = false;
    Column<std::uint64_t> offsets_;
    std::vector<Column<ZoneSummary>> levels_;  // [0] has a node a block, [k + 1] one for each kFanOut of [k]
};

}  // namespace zs
