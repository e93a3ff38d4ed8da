#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/model/byte_heap.h"
#include "core/model/column.h"

namespace zs {

/// Small pictures of frames, kept as BC1 (DXT1) blocks under LZ4.
class FrameImages {
public:
    struct Shape {
        std::uint16_t width = 0;  ///< A multiple of 4, as is the height.
        std::uint16_t height = 0;
        bool upsideDown = false;

        [[nodiscard]] bool isPossible() const {
            return width % 4 == 0 && height % 4 == 0 && std::max(width, height) <= 8192;
        }
        [[nodiscard]] std::size_t bytes() const { return std::size_t{width} * height / 2; }

        static void describe(auto&& column) {
            column("width", &Shape::width);
            column("height", &Shape::height);
            column("upside_down", &Shape::upsideDown);
        }
    };

    /// As Column::fork().
    [[nodiscard]] FrameImages fork();
    /// `blocks` has half a byte for each pixel.
    void add(Shape shape, std::string_view blocks);

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] Shape shape(std::size_t index) const { return entries_[index].shape; }
    [[nodiscard]] std::string blocks(std::size_t index) const;
    /// Rows from the top; each pixel is red, green, blue and alpha.
    [[nodiscard]] std::vector<std::uint8_t> pixels(std::size_t index) const;

    struct Entry {
        Shape shape;
        int packedBytes = 0;
        std::uint64_t offset = 0;

        static void describe(auto&& column) {
            column("shape", &Entry::shape);
            column("packed_bytes", &Entry::packedBytes, upTo(INT32_MAX));
            column("offset", &Entry::offset);
        }
    };
    [[nodiscard]] std::uint64_t byteCount() const { return bytes_.size(); }

    static void describe(auto&& column) {
        column("bytes", &FrameImages::bytes_);
        column("entry", &FrameImages::entries_);
    }

private:
    ByteHeap bytes_;
    Column<Entry> entries_;
};

}  // namespace zs
