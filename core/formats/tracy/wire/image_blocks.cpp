#include "core/formats/tracy/wire/image_blocks.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace zs::tracy::wire {
namespace {

/// 16 pixels, each a 2-bit choice among two colours and two blends of them.
struct ImageBlock {
    std::uint16_t first;
    std::uint16_t second;
    std::uint32_t choices;
};

constexpr std::uint32_t kLowBits = 0x55555555;

using Channels = std::array<int, 3>;

Channels channelsOf(unsigned color) {
    const auto widened = [](unsigned value, unsigned bits) {
        return static_cast<int>(value << (8 - bits) | value >> (2 * bits - 8));
    };
    return {widened(color >> 11, 5), widened(color >> 5 & 63, 6), widened(color & 31, 5)};
}

/// The eye sees less of red and blue, so they count a little less.
int strongest(const Channels& channels, int lessRed, int lessBlue) {
    return std::max({channels[0] - lessRed, channels[1], channels[2] - lessBlue});
}

/// The closer its two colours are, the fewer shades it keeps: one, two or three. The limits are Tracy's.
ImageBlock simplified(ImageBlock block) {
    if (block.choices == kLowBits) return block;
    const Channels own = channelsOf(block.first);
    Channels apart = channelsOf(block.second);
    for (std::size_t channel = 0; channel < apart.size(); ++channel)
        apart[channel] = std::abs(apart[channel] - own[channel]);

    if (const int light = strongest(own, 1, 2); strongest(apart, 1, 2) <= (light < 16 ? 12 : light < 44 ? 6 : 3)) {
        unsigned mean = 0;
        for (const unsigned mask : {0xF800, 0x07E0, 0x001F})
            mean |= ((block.first & mask) + (block.second & mask)) / 2 & mask;
        return {static_cast<std::uint16_t>(mean), 0, 0};
    }
    const int light = strongest(own, 2, 5);
    const int contrast = strongest(apart, 2, 5);
    if (contrast <= (light < 32 ? 12 : light < 48 ? 6 : 3))
        return {block.first, block.second, block.choices & kLowBits};
    if (contrast > (light < 48 ? 48 : light < 64 ? 32 : 24)) return block;
    // With its colours in the other order, a block has one blend.
    const std::uint32_t blends = block.choices >> 1 & kLowBits;
    return {block.second, block.first, blends << 1 | (~block.choices & ~blends & kLowBits)};
}

}  // namespace

void convertImageBlocks(std::string& blocks) {
    for (std::size_t at = 0; at + sizeof(ImageBlock) <= blocks.size(); at += sizeof(ImageBlock)) {
        ImageBlock block{};
        std::memcpy(&block, &blocks[at], sizeof block);
        const std::uint32_t high = block.choices >> 1 & kLowBits;
        block.choices = ((block.choices & kLowBits) ^ high) << 1 | (high ^ kLowBits);  // 0 1 2 3 become 1 3 2 0
        block = simplified(block);
        std::memcpy(&blocks[at], &block, sizeof block);
    }
}

}  // namespace zs::tracy::wire
