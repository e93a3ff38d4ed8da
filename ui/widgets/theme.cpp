#include "ui/widgets/theme.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace zs::ui {
namespace {

float currentScale = 1;

/// From 0 to 255.
unsigned brightness(ImU32 color) {
    return (54 * (color >> IM_COL32_R_SHIFT & 0xFF) + 183 * (color >> IM_COL32_G_SHIFT & 0xFF) +
            19 * (color >> IM_COL32_B_SHIFT & 0xFF)) >>
           8;
}

}  // namespace

ImU32 paletteColor(std::uint64_t key) {
    // Hues of nearly equal lightness, so that none stands out. Yellow is kept for highlights.
    constexpr auto kPalette =
        std::to_array<std::uint32_t>({0x4672A9, 0x1F744F, 0xA25947, 0x6C5594, 0x247E83, 0x8D4A6B, 0x567D3F, 0x535D9C,
                                      0x9C5F32, 0x1C7265, 0x8D5B90, 0x276C89, 0xA2565D, 0x367341, 0x6E66A7, 0x166F80});
    return rgb(kPalette[key % kPalette.size()]);
}

ImU32 textColorOn(ImU32 background) { return brightness(background) > 145 ? rgb(0x12141A) : rgb(0xF4F6FA); }

ImU32 readable(ImU32 color) {
    constexpr unsigned kLeast = 135;
    const unsigned now = brightness(color);
    return now >= kLeast ? color : mix(color, color::kWhite, 256 * (kLeast - now) / (255 - now));
}

float px(float length) { return std::max(1.0F, std::round(length * currentScale)); }

void applyTheme(float scale) {
    using namespace color;
    currentScale = scale;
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
    style.ScaleAllSizes(scale);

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
    set({ImGuiCol_HeaderHovered}, withAlpha(kAccent, 45));
    set({ImGuiCol_Header}, mix(kPanel, kAccentFill, 170));
    set({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg}, kAccentFill);
    set({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered,
         ImGuiCol_SeparatorActive, ImGuiCol_PlotHistogram},
        kAccent);
    set({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, kFaint);
    set({ImGuiCol_TableRowBgAlt}, withAlpha(kWhite, 5));
    set({ImGuiCol_ModalWindowDimBg}, 0);
    ImGui::GetStyle() = style;
}

}  // namespace zs::ui
