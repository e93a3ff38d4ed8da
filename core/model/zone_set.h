#pragma once

#include <bit>
#include <span>

#include "core/io/big_vector.h"
#include "core/model/zone_block.h"

namespace zs {

/// Some of a trace's zones, in order of id. Neighbours share a word, so the hundred million of a busy name take 40 MB.
class ZoneSet {
public:
    /// The members in one block of a lane.
    struct Block {
        ZoneId first;  ///< Of the block, whether or not that zone is a member.
        std::uint64_t members = 0;  ///< A bit for each zone.
        std::uint64_t before = 0;  ///< How many members the earlier blocks have.

        template <class Visitor>
        void forEach(Visitor visit) const {
            for (std::uint64_t rest = members; rest != 0; rest &= rest - 1)
                visit(static_cast<ZoneIndex>(std::countr_zero(rest)));
        }
    };

    /// Both must come after all that was added before.
    void add(ZoneId id) {
        const ZoneId first{id.lane, id.index / kBlockZones * kBlockZones};
        if (blocks_.empty() || blocks_.back().first != first) blocks_.push_back({first, 0, size()});
        blocks_.back().members |= std::uint64_t{1} << id.index % kBlockZones;
    }
    void add(ZoneId first, std::uint64_t members) {
        if (members != 0) blocks_.push_back({first, members, size()});
    }
    void reserve(std::size_t blocks) { blocks_.reserve(blocks); }

    [[nodiscard]] bool empty() const { return blocks_.empty(); }
    [[nodiscard]] std::uint64_t size() const { return countIn(blocks_); }
    [[nodiscard]] std::span<const Block> blocks() const { return blocks_; }
    /// Those in `count` lanes from `first` on.
    [[nodiscard]] std::span<const Block> blocksOf(LaneId first, std::uint32_t count = 1) const {
        const auto from = [&](std::uint32_t lane) {
            return std::ranges::lower_bound(blocks_, ZoneId{LaneId{lane}, 0}, {}, &Block::first);
        };
        return {from(raw(first)), from(raw(first) + count)};
    }

    template <class Visitor>
    void forEach(Visitor visit) const {
        for (const Block& block : blocks_)
            block.forEach([&](ZoneIndex i) { visit(ZoneId{block.first.lane, block.first.index + i}); });
    }

    // These take blocks that follow each other in a set.
    static std::uint64_t countIn(std::span<const Block> blocks) {
        return blocks.empty() ? 0 : blocks.back().before - blocks.front().before + std::popcount(blocks.back().members);
    }
    static bool isIn(std::span<const Block> blocks, ZoneId id) {
        const ZoneId first{id.lane, id.index / kBlockZones * kBlockZones};
        const auto block = std::ranges::lower_bound(blocks, first, {}, &Block::first);
        return block != blocks.end() && block->first == first && (block->members >> id.index % kBlockZones & 1) != 0;
    }

private:
    BigVector<Block> blocks_;
};

using ZoneBlocks = std::span<const ZoneSet::Block>;

}  // namespace zs
