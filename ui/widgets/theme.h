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

namespace color {
inline constexpr ImU32 kCanvas = rgb(0x12141A);
inline constexpr ImU32 kPanel = rgb(0x1A1D25);
inline constexpr ImU32 kBar = rgb(0x20242E);
inline constexpr ImU32 kControl = rgb(0x2B303D);
inline constexpr ImU32 kControlHover = rgb(0x384052);
inline constexpr ImU32 kBorder = rgb(0x2F3542);
inline constexpr ImU32 kGrid = rgb(0x1D212A);
inline constexpr ImU32 kText = rgb(0xE0E4EC);
inline constexpr ImU32 kMuted = rgb(0x939CAE);
inline constexpr ImU32 kFaint = rgb(0x636C7E);
inline constexpr ImU32 kAccent = rgb(0x62A8FF);
inline constexpr ImU32 kAccentFill = rgb(0x29487A);
inline constexpr ImU32 kHighlight = rgb(0xF2C94C);
inline constexpr ImU32 kWarning = rgb(0xF0A850);
inline constexpr ImU32 kError = rgb(0xFF7B72);
inline constexpr ImU32 kGood = rgb(0x6BD197);
inline constexpr ImU32 kFlow = rgb(0xFF9F6B);
inline constexpr ImU32 kRunning = rgb(0x55B880);
inline constexpr ImU32 kReady = rgb(0x5A8FD6);
inline constexpr ImU32 kWaiting = rgb(0x4A3238);
inline constexpr ImU32 kSample = rgb(0xB8A3F0);
inline constexpr ImU32 kKernelSample = rgb(0x62578A);
inline constexpr ImU32 kPlainZone = rgb(0x4E6FAE);
inline constexpr ImU32 kWhite = rgb(0xFFFFFF);
}  // namespace color

/// One of a fixed set of colours, all dark enough for light text.
ImU32 paletteColor(std::uint64_t key);
/// Light or dark, whichever reads on `background`.
ImU32 textColorOn(ImU32 background);
/// `color`, lightened until it reads as text on the panels.
ImU32 readable(ImU32 color);

/// Sets ImGui's style, with sizes multiplied by `scale`.
void applyTheme(float scale);
/// A length at the current scale, in whole pixels.
float px(float length);

}  // namespace zs::ui
