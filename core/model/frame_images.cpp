#include "core/model/frame_images.h"

#include <lz4.h>

#include <array>
#include <cstring>

namespace zs {
namespace {

using Pixel = std::array<std::uint8_t, 4>;

/// The four colours that a BC1 block chooses from, given its two of 5, 6 and 5 bits.
std::array<Pixel, 4> blockColors(unsigned first, unsigned second) {
    std::array<Pixel, 4> colors{};
    constexpr std::array<std::pair<unsigned, unsigned>, 3> kShiftAndMask{{{11, 31}, {5, 63}, {0, 31}}};
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const auto [shift, mask] = kShiftAndMask[channel];
        const unsigned a = (first >> shift & mask) * 255 / mask;
        const unsigned b = (second >> shift & mask) * 255 / mask;
        const std::array<unsigned, 4> levels{a, b, first > second ? (2 * a + b) / 3 : (a + b) / 2,
                                             first > second ? (a + 2 * b) / 3 : 0};
        for (std::size_t index = 0; index < 4; ++index)
            colors[index][channel] = static_cast<std::uint8_t>(levels[index]);
    }
    for (Pixel& color : colors) color[3] = 255;
    return colors;
}

}  // namespace

FrameImages FrameImages::fork() {
    FrameImages other;
    other.bytes_ = bytes_.fork();
    other.entries_ = entries_.fork();
    return other;
}

void FrameImages::add(Shape shape, std::string_view blocks) {
    std::vector<std::uint8_t> packed(static_cast<std::size_t>(LZ4_compressBound(static_cast<int>(blocks.size()))));
    const int used = LZ4_compress_default(blocks.data(), reinterpret_cast<char*>(packed.data()),
                                          static_cast<int>(blocks.size()), static_cast<int>(packed.size()));
    entries_.push({shape, used, bytes_.append(std::span(packed).first(static_cast<std::size_t>(used)))});
}

std::string FrameImages::blocks(std::size_t index) const {
    const Entry& entry = entries_[index];
    std::string blocks(entry.shape.bytes(), '\0');
    LZ4_decompress_safe(reinterpret_cast<const char*>(bytes_.at(entry.offset, entry.packedBytes)), blocks.data(),
                        entry.packedBytes, static_cast<int>(blocks.size()));
    return blocks;
}

std::vector<std::uint8_t> FrameImages::pixels(std::size_t index) const {
    const Shape size = shape(index);
    const std::size_t width = size.width;
    const std::string bytes = blocks(index);
    std::vector<std::uint8_t> out(width * size.height * sizeof(Pixel));
    for (std::size_t block = 0; block < bytes.size() / 8; ++block) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &bytes[block * 8], sizeof bits);
        const std::array<Pixel, 4> colors = blockColors(bits & 0xFFFF, bits >> 16 & 0xFFFF);
        for (std::size_t pixel = 0; pixel < 16; ++pixel) {
            const std::size_t x = block % (width / 4) * 4 + pixel % 4;
            const std::size_t y = block / (width / 4) * 4 + pixel / 4;
            const std::size_t row = size.upsideDown ? size.height - 1 - y : y;
            std::memcpy(&out[(row * width + x) * sizeof(Pixel)], colors[bits >> (32 + 2 * pixel) & 3].data(),
                        sizeof(Pixel));
        }
    }
    return out;
}

}  // namespace zs
