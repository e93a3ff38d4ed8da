#include "ui/widgets/text.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "ui/widgets/exports.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/probe.h"

namespace zs::ui {
namespace {

constexpr std::string_view kEllipsis = "…";
bool inTooltip = false;

float widthOf(ImFont& font, std::string_view text) {
    return font.CalcTextSizeA(sizeOf(font), FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

float spaceLeft() { return inTooltip ? px(520) : ImGui::GetContentRegionAvail().x; }

void offerIfAsked(std::string_view text, bool hovered) {
    if (hovered && !text.empty() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) Exports::get().offer(text);
}

void textAligned(std::string_view line, ImU32 color, Face face, float alignment) {
    const float room = spaceLeft();
    const float width = textWidth(line, face);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::floor(std::max(0.0F, room - width) * alignment));
    // An empty text item takes the baseline of the controls on this line.
    ImGui::TextUnformatted("");
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImGui::SameLine(0, 0);
    ImGui::Dummy({std::max(0.0F, std::min(width, room)), ImGui::GetItemRectMax().y - ImGui::GetCursorScreenPos().y});
    if (!ImGui::IsItemVisible()) return;
    const float centring = std::floor((textHeight() - textHeight(face)) / 2 + 0.5F);
    drawText(*ImGui::GetWindowDrawList(), {corner.x, corner.y + centring}, line, ImGui::GetColorU32(color), face, room);
    const bool hovered =
        ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    offerIfAsked(line, hovered);
    if (width > room && hovered && !inTooltip) tooltip([&] { paragraph(line); });
}

}  // namespace

std::string drawable(std::string_view text, std::string_view keep) {
    constexpr std::size_t kMaxBytes = 2000;
    std::size_t length = std::min(text.size(), kMaxBytes);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
    std::string shown = printable(text.substr(0, length), keep);
    if (length < text.size()) shown += kEllipsis;
    repairUtf8(shown);
    Fonts::noteCharacters(shown);
    return shown;
}

float textWidth(std::string_view text, Face face) { return std::ceil(widthOf(*Fonts::get(face), drawable(text))); }

float textHeight(Face face) { return sizeOf(*Fonts::get(face)); }

float drawText(ImDrawList& draw, ImVec2 corner, std::string_view text, ImU32 color, Face face, float maxWidth) {
    ImFont& font = *Fonts::get(face);
    std::string shown = drawable(text);
    float width = widthOf(font, shown);
    if (width > maxWidth) {
        const float ellipsis = widthOf(font, kEllipsis);
        if (ellipsis > maxWidth) return 0;
        const char* rest = nullptr;
        width = ellipsis + font.CalcTextSizeA(sizeOf(font), maxWidth - ellipsis, 0, shown.data(),
                                              shown.data() + shown.size(), &rest)
                               .x;
        if (rest == shown.data()) return 0;
        shown.replace(static_cast<std::size_t>(rest - shown.data()), std::string::npos, kEllipsis);
    }
    draw.AddText(&font, sizeOf(font), corner, color, shown.data(), shown.data() + shown.size());
    Probe::record(text, Rect::at(corner, {width, sizeOf(font)}));
    return width;
}

void text(std::string_view text, ImU32 color, Face face) { textAligned(text, color, face, 0); }

void textRight(std::string_view text, ImU32 color) { textAligned(text, color, Face::Regular, 1); }

void textCentered(std::string_view text, ImU32 color, Face face) { textAligned(text, color, face, 0.5F); }

void paragraph(std::string_view text, ImU32 color, Face face) {
    const std::string shown = drawable(text, "\n");
    pushFont(Fonts::get(face));
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + std::max(spaceLeft(), px(40)));
    ImGui::TextUnformatted(shown.data(), shown.data() + shown.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
    ImGui::PopFont();
    offerIfAsked(text, ImGui::IsItemHovered());
    Probe::recordLastItem(text);
}

void figure(std::string_view label, std::string_view value, std::string_view remark) {
    const float left = ImGui::GetCursorPosX();
    text(label, color::kMuted);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + px(inTooltip ? 76 : 104)));
    text(value);
    if (remark.empty()) return;
    ImGui::SameLine();
    text(remark, color::kMuted);
}

void tooltip(const std::function<void()>& contents) {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(8), px(3)});
    ImGui::BeginTooltip();
    inTooltip = true;
    const absl::Cleanup leave = [] { inTooltip = false; };
    contents();
    ImGui::EndTooltip();
    ImGui::PopStyleVar(3);
}

void hint(std::string_view text) {
    if (!text.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsItemActive())
        tooltip([&] { paragraph(text); });
}

}  // namespace zs::ui
