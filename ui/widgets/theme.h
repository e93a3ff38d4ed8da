#pragma once

#include <imgui.h>

#include <cstdint>

namespace zs::ui {

constexpr ImU32 rgb(std::uint32_t color, unsigned alpha = 255) {
    return IM_COL32(color >> 16 & 0xFF, color >> 8 & 0xFF, color & 0xFF, alpha);
}
constexpr ImU32 withAlpha(ImU32 color, unsigned alpha) {
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

/// `from` moved toward `to` by `parts` of 256; opaque.
constexpr ImU32 mix(ImU32 from, ImU32 to, unsigned parts) {
    const auto blend = [&](ImU32 mask) { return ((from & mask) * (256 - parts) + (to & mask) * parts) >> 8 & mask; };
    return blend(0xFF00FF) | blend(0x00FF00) | IM_COL32_A_MASK;
}

/// Set by applyTheme().
namespace color {
inline ImU32 kCanvas = 0;
inline ImU32 kPanel = 0;
inline ImU32 kBar = 0;
inline ImU32 kControl = 0;
inline ImU32 kControlHover = 0;
inline ImU32 kBorder = 0;
inline ImU32 kGrid = 0;
inline ImU32 kText = 0;
inline ImU32 kMuted = 0;
inline ImU32 kFaint = 0;
inline ImU32 kAccent = 0;
inline ImU32 kAccentFill = 0;
inline ImU32 kHighlight = 0;
inline ImU32 kWarning = 0;
inline ImU32 kError = 0;
inline ImU32 kGood = 0;
inline ImU32 kFlow = 0;
inline ImU32 kRunning = 0;
inline ImU32 kReady = 0;
inline ImU32 kWaiting = 0;
inline ImU32 kSample = 0;
inline ImU32 kKernelSample = 0;
inline ImU32 kPlainZone = 0;
inline ImU32 kContrast = 0;  ///< White in the dark theme, and black in the light one.
inline ImU32 kMark = 0;
inline ImU32 kLit = 0;  ///< Fills what is highlighted; kHighlight is for text and lines.
inline ImU32 kSelected = 0;  ///< Behind a selected row.
inline ImU32 kLine = 0;  ///< Ticks and greyed bars, which are no text.
inline ImU32 kLate = 0;
}  // namespace color

/// One of a fixed set of colours, all dark enough for light text.
ImU32 paletteColor(std::uint64_t key);
/// Light or dark, whichever reads on `background`.
ImU32 textColorOn(ImU32 background);
bool isLightTheme();
/// `color`, lightened or darkened until it has a contrast of 4.5:1 as text on any panel or row.
ImU32 readable(ImU32 color);

struct Theme {
    float scale = 0;
    bool light = false;
    bool safeColors = false;  ///< No meaning rests on telling red from green.
    bool operator==(const Theme&) const = default;
};

/// Sets the colours and ImGui's style.
void applyTheme(const Theme& theme);
/// A length at the current scale, in whole pixels.
float px(float length);
float currentScale();

}  // namespace zs::ui
