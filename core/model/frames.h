#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/model/strip.h"

namespace zs {

/// The key of a frame is the index of its image plus 1, or 0.
struct FrameSet {
    std::string name;  ///< Empty for the program's main loop.
    Strip frames;
    bool continuous = true;  ///< Each frame ends where the next begins.
    /// Frames before and after these only fill the time, such as start-up and the last, which was cut short.
    ZoneIndex firstWhole = 0;
    ZoneIndex endOfWhole = 0;
    std::vector<std::string> openingTitles;  ///< For the first frames, in the place of a number.
    std::int64_t numberOfFirst = 1;

    [[nodiscard]] std::string title() const { return name.empty() ? "Frames" : name; }
    /// Such as `Frame 78`.
    [[nodiscard]] std::string frameTitle(ZoneIndex index) const;
    /// The longest of the frames [first, last), which must not be empty.
    [[nodiscard]] ZoneIndex longestOf(ZoneIndex first, ZoneIndex last) const {
        return frames.lane().longestOf(first, last);
    }
    /// The longest whole frame.
    [[nodiscard]] std::optional<ZoneIndex> worst() const {
        return firstWhole < endOfWhole ? std::optional(longestOf(firstWhole, endOfWhole)) : std::nullopt;
    }
};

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

private:
    friend struct StoredLayout;

    struct Entry {
        Shape shape;
        int packedBytes;
        std::uint64_t offset;
    };
    ByteHeap bytes_;
    Column<Entry> entries_;
};

}  // namespace zs
