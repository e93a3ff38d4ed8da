#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "ui/widgets/geometry.h"

namespace zs::ui {

/// One frame's rows of pixels. They share a texture as large as the screen, which whoever draws the frame fills.
struct PixelRows {
    void beginFrame(ImVec2 screen);

    ImTextureID texture{};
    int width = 0;
    int height = 0;
    std::vector<ImU32> pixels;  ///< The rows that are in use.
};
inline PixelRows pixelRows;

/// A band with a colour for each column. Software GL draws it far quicker than a thousand thin rectangles.
class PixelRow {
public:
    PixelRow(ImDrawList& draw, const Rect& band);

    /// The columns from `left` up to `right`, in whole pixels. It replaces what they had.
    void paint(float left, float right, ImU32 color) {
        paintEach(left, right, [&](int /*column*/) { return color; });
    }
    /// The same with `colorOf(column)`, which counts from `left`.
    template <class ColorOf>
    void paintEach(float left, float right, ColorOf colorOf) {
        const int first = std::max(static_cast<int>(left), left_);
        const int last = std::min(static_cast<int>(right), right_);
        if (first >= last || (start_ == kNoRow && !takeRow())) return;
        for (int x = first; x < last; ++x) pixelRows.pixels[start_ + x] = colorOf(x - static_cast<int>(left));
    }
    /// As paint(), for at least one column. Up to three take no loop, whose end the processor would have to guess.
    void paintThin(int left, int right, ImU32 color) {
        const int last = right - 1;
        if (left < left_ || last >= right_ || last - left > 2 || start_ == kNoRow)
            return paint(static_cast<float>(left), static_cast<float>(last + 1), color);
        ImU32* const row = &pixelRows.pixels[start_];
        row[left] = row[(left + last) >> 1] = row[last] = color;
    }
    /// Draws it, over what has been drawn meanwhile.
    void draw() const;

private:
    static constexpr std::size_t kNoRow = SIZE_MAX;
    bool takeRow();

    ImDrawList& draw_;
    Rect band_;
    int left_;
    int right_;
    std::size_t start_ = kNoRow;
};

}  // namespace zs::ui
