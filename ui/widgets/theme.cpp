#include "ui/widgets/theme.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace zs::ui {
namespace {

constexpr float kLeastContrast = 4.5F;

Theme currentTheme{.scale = 1};

void setColors(const Theme& theme) {
    using namespace color;
    const auto set = [&](ImU32& color, std::uint32_t dark, std::uint32_t light) {
        color = rgb(theme.light ? light : dark);
    };
    set(kCanvas, 0x12141A, 0xFFFFFF);
    set(kPanel, 0x1A1D25, 0xF4F5F8);
    set(kBar, 0x20242E, 0xE9EBF0);
    set(kControl, 0x2B303D, 0xDEE2E9);
    set(kControlHover, 0x384052, 0xC9CFDB);
    set(kBorder, 0x2F3542, 0xCDD2DC);
    set(kGrid, 0x1D212A, 0xEEF0F4);
    set(kText, 0xE0E4EC, 0x1C212B);
    set(kMuted, 0xAAB3C4, 0x47505F);
    set(kFaint, 0x929BAC, 0x5A6373);
    set(kAccent, 0x62A8FF, 0x1766C9);
    set(kAccentFill, 0x29487A, 0xB5D1F5);
    set(kHighlight, 0xF2C94C, 0x8A6400);
    set(kLit, 0xF2C94C, 0xF0B90B);
    set(kWarning, 0xF0A850, 0xA65E00);
    set(kError, 0xFF7B72, 0xC4322A);
    set(kGood, 0x6BD197, 0x1B7F47);
    set(kFlow, 0xFF9F6B, 0xD2571A);
    set(kRunning, 0x55B880, 0x2F9A5F);
    set(kReady, 0x5A8FD6, 0x3F79CC);
    set(kWaiting, 0x4A3238, 0xDCC3C8);
    set(kSample, 0xB8A3F0, 0x7350C9);
    set(kKernelSample, 0x62578A, 0x9C8FCB);
    set(kPlainZone, 0x4E6FAE, 0x4E6FAE);
    set(kContrast, 0xFFFFFF, 0x000000);
    set(kMark, 0xE889D4, 0xB03A9C);
    set(kSelected, 0x22334F, 0xD0E1F8);
    set(kLine, 0x636C7E, 0x8C95A5);
    set(kLate, 0xD9B64A, 0xC99A1C);
    if (!theme.safeColors) return;
    // After Okabe and Ito: good is blue and bad is vermilion, and neighbours differ in lightness too.
    set(kGood, 0x56B4E9, 0x0072B2);
    set(kRunning, 0x56B4E9, 0x0072B2);
    set(kReady, 0xE69F00, 0xE69F00);
    set(kError, 0xF07A2E, 0xB84A00);
    set(kLate, 0xF0E442, 0xD9C400);
    set(kWarning, 0xF0E442, 0x7D7000);
}

/// As WCAG defines it, from 0 to 1.
float luminance(ImU32 color) {
    static const std::array<float, 256> linear = [] {
        std::array<float, 256> table{};
        for (std::size_t level = 0; level < table.size(); ++level) {
            const float share = static_cast<float>(level) / 255;
            table[level] = share <= 0.04045F ? share / 12.92F : std::pow((share + 0.055F) / 1.055F, 2.4F);
        }
        return table;
    }();
    return 0.2126F * linear[color >> IM_COL32_R_SHIFT & 0xFF] + 0.7152F * linear[color >> IM_COL32_G_SHIFT & 0xFF] +
           0.0722F * linear[color >> IM_COL32_B_SHIFT & 0xFF];
}

float contrastOf(ImU32 one, ImU32 other) {
    const float ratio = (luminance(one) + 0.05F) / (luminance(other) + 0.05F);
    return std::max(ratio, 1 / ratio);
}

}  // namespace

ImU32 paletteColor(std::uint64_t key) {
    // Hues of nearly equal lightness, so that none stands out. Yellow is kept for highlights.
    constexpr auto kPalette =
        std::to_array<std::uint32_t>({0x4672A9, 0x1F744F, 0xA25947, 0x6C5594, 0x247E83, 0x8D4A6B, 0x567D3F, 0x535D9C,
                                      0x9C5F32, 0x1C7265, 0x8D5B90, 0x276C89, 0xA2565D, 0x367341, 0x6E66A7, 0x166F80});
    // Along the blue and yellow axis, which all common kinds of colour blindness keep, in steps of lightness.
    constexpr auto kSafePalette =
        std::to_array<std::uint32_t>({0x0072B2, 0x9A6B00, 0x332288, 0x6B7280, 0xB84A00, 0x3C8DBC, 0x5C4A12, 0x8A5A9E});
    return rgb(currentTheme.safeColors ? kSafePalette[key % kSafePalette.size()] : kPalette[key % kPalette.size()]);
}

ImU32 textColorOn(ImU32 background) {
    return contrastOf(background, IM_COL32_WHITE) >= kLeastContrast ? IM_COL32_WHITE : IM_COL32_BLACK;
}

bool isLightTheme() { return currentTheme.light; }

ImU32 readable(ImU32 color) {
    ImU32 shade = color;
    for (unsigned parts = 4;
         std::min(contrastOf(shade, color::kSelected), contrastOf(shade, color::kControl)) < kLeastContrast &&
         parts <= 256;
         parts += 4)
        shade = mix(color, color::kContrast, parts);
    return shade;
}

float px(float length) { return std::max(1.0F, std::round(length * currentTheme.scale)); }

float currentScale() { return currentTheme.scale; }

void applyTheme(const Theme& theme) {
    using namespace color;
    currentTheme = theme;
    setColors(theme);
    for (ImU32* ink : {&kMuted, &kFaint, &kAccent, &kHighlight, &kWarning, &kError, &kGood, &kFlow, &kSample})
        *ink = readable(*ink);
    ImGuiStyle style;
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {6, 4};
    style.CellPadding = {6, 2};
    style.ScrollbarSize = 11;
    style.WindowRounding = style.PopupRounding = style.ScrollbarRounding = 6;
    style.FrameRounding = style.GrabRounding = 4;
    style.WindowBorderSize = style.PopupBorderSize = 1;
    style.DisabledAlpha = 0.45F;
    style.ScaleAllSizes(theme.scale);

    const auto set = [&](std::initializer_list<ImGuiCol> slots, ImU32 value) {
        for (const ImGuiCol slot : slots) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(value);
    };
    set({ImGuiCol_Text}, kText);
    set({ImGuiCol_TextDisabled}, kFaint);
    set({ImGuiCol_WindowBg}, kPanel);
    set({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_TableRowBg}, 0);
    set({ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg}, kBar);
    set({ImGuiCol_Border}, kControlHover);
    set({ImGuiCol_Separator, ImGuiCol_TableBorderStrong, ImGuiCol_TableBorderLight}, kBorder);
    set({ImGuiCol_FrameBg, ImGuiCol_Button}, kControl);
    set({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab},
        kControlHover);
    set({ImGuiCol_HeaderHovered}, kControl);
    set({ImGuiCol_Header, ImGuiCol_HeaderActive}, kSelected);
    set({ImGuiCol_ResizeGrip}, kControlHover);
    set({ImGuiCol_ResizeGripHovered, ImGuiCol_ResizeGripActive}, kAccent);
    set({ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg}, kAccentFill);
    set({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered,
         ImGuiCol_SeparatorActive, ImGuiCol_PlotHistogram},
        kAccent);
    set({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, kFaint);
    set({ImGuiCol_TableRowBgAlt}, withAlpha(kContrast, theme.light ? 8 : 5));
    set({ImGuiCol_ModalWindowDimBg}, 0);
    ImGui::GetStyle() = style;
}

}  // namespace zs::ui
