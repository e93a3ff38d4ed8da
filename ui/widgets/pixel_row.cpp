#include "ui/widgets/pixel_row.h"

namespace zs::ui {

void PixelRows::beginFrame(ImVec2 screen) {
    width = static_cast<int>(screen.x);
    height = static_cast<int>(screen.y);
    pixels.clear();
}

PixelRow::PixelRow(ImDrawList& draw, const Rect& band)
    : draw_(draw),
      band_(band),
      left_(std::max(0, static_cast<int>(band.min.x))),
      right_(std::min(pixelRows.width, static_cast<int>(band.max.x))) {}

bool PixelRow::takeRow() {
    const auto width = static_cast<std::size_t>(pixelRows.width);
    // Only bands that share their pixels with others can be more than the screen has rows.
    if (pixelRows.pixels.size() / width >= static_cast<std::size_t>(pixelRows.height)) return false;
    start_ = pixelRows.pixels.size();
    pixelRows.pixels.resize(start_ + width);
    return true;
}

void PixelRow::draw() const {
    constexpr int kWidestGap = 48;  // to draw through; blending empty pixels costs too
    if (start_ == kNoRow) return;
    const ImU32* const row = &pixelRows.pixels[start_];
    const std::size_t index = start_ / static_cast<std::size_t>(pixelRows.width);
    const float v = (static_cast<float>(index) + 0.5F) / static_cast<float>(pixelRows.height);
    const auto width = static_cast<float>(pixelRows.width);
    for (int x = left_; x < right_; ++x) {
        if (row[x] == 0) continue;
        const auto left = static_cast<float>(x);
        int last = x;
        // From the far end of the widest gap, so that a dense row takes few steps.
        for (int before = -1; last != before;) {
            before = last;
            last = std::min(last + kWidestGap, right_ - 1);
            while (row[last] == 0) --last;
        }
        const auto right = static_cast<float>(last + 1);
        draw_.AddImage(pixelRows.texture, {left, band_.min.y}, {right, band_.max.y}, {left / width, v},
                       {right / width, v});
        x = last;
    }
}

}  // namespace zs::ui
