#include "ui/widgets/controls.h"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/units.h"
#include "ui/widgets/exports.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/probe.h"

namespace zs::ui {
namespace {

std::string caption(std::string_view icon, std::string_view label) {
    return drawable(fmt::format("{}{}{}", icon, icon.empty() || label.empty() ? "" : "  ", label));
}

}  // namespace

bool button(std::string_view icon, std::string_view label, std::string_view help, Look look) {
    ImGui::PushStyleColor(ImGuiCol_Button, look == Look::On     ? color::kAccentFill
                                           : look == Look::Flat ? 0
                                                                : color::kControl);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          look == Look::On ? mix(color::kAccentFill, color::kAccent, 50) : color::kControlHover);
    const std::string_view name = label.empty() ? help : label;
    const bool pressed = ImGui::Button(fmt::format("{}##{}", caption(icon, label), name).c_str());
    ImGui::PopStyleColor(2);
    Probe::recordLastItem(name);
    hint(help);
    return pressed;
}

float buttonWidth(std::string_view icon, std::string_view label) {
    return textWidth(caption(icon, label)) + 2 * ImGui::GetStyle().FramePadding.x;
}

bool toggle(std::string_view label, bool& on, std::string_view help) {
    const bool pressed = button("", label, help, on ? Look::On : Look::Normal);
    on = on != pressed;
    return pressed;
}

bool checkbox(int id, std::string_view label, bool& on) {
    const float side = px(15);
    const float indent = side + px(7);
    const float width = std::max(side, std::min(indent + textWidth(label), ImGui::GetContentRegionAvail().x));
    const Rect rect = Rect::at(ImGui::GetCursorScreenPos(), {width, ImGui::GetFrameHeight()});
    ImGui::PushID(id);
    const bool pressed = ImGui::InvisibleButton("check", rect.size());
    ImGui::PopID();
    on = on != pressed;
    if (!ImGui::IsItemVisible()) return pressed;

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const Rect box = Rect::at({rect.min.x, std::floor(rect.center().y - side / 2)}, {side, side});
    fill(draw, box,
         ImGui::GetColorU32(on                       ? color::kAccent
                            : ImGui::IsItemHovered() ? color::kFaint
                                                     : color::kControlHover),
         px(3));
    if (on) {
        for (const ImVec2 point : {ImVec2(0.22F, 0.52F), ImVec2(0.42F, 0.72F), ImVec2(0.78F, 0.28F)})
            draw.PathLineTo({box.min.x + side * point.x, box.min.y + side * point.y});
        draw.PathStroke(color::kCanvas, 0, side / 7);
    }
    drawText(draw, {rect.min.x + indent, rect.min.y + ImGui::GetStyle().FramePadding.y}, label,
             ImGui::GetColorU32(color::kText), Face::Regular, width - indent);
    return pressed;
}

bool checkbox(const char* label, bool& on, std::string_view help) {
    const bool pressed = checkbox(static_cast<int>(ImGui::GetID(label)), label, on);
    hint(help);
    return pressed;
}

bool radio(const char* label, bool on, std::string_view help) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    ImGui::PushStyleColor(ImGuiCol_FrameBg, color::kControlHover);
    const bool pressed = ImGui::RadioButton(label, on);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    Probe::recordLastItem(label);
    hint(help);
    return pressed;
}

bool link(int id, std::string_view label, std::string_view detail, bool selected) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(id);
    const bool pressed = ImGui::Selectable("##link", selected);
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) return pressed;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float detailWidth = detail.empty() ? 0 : std::min(textWidth(detail), width * 0.6F);
    const float room = width - detailWidth - (detail.empty() ? 0 : px(10));
    drawText(draw, corner, label, color::kText, Face::Regular, room);
    if (!detail.empty())
        drawText(draw, {corner.x + width - detailWidth, corner.y}, detail, color::kMuted, Face::Regular, detailWidth);
    if (textWidth(label) > room) hint(label);
    return pressed;
}

bool textLink(int id, std::string_view label) {
    const Rect rect =
        Rect::at(ImGui::GetCursorScreenPos(), {std::min(textWidth(label), px(420)), ImGui::GetFrameHeight()});
    ImGui::PushID(id);
    const bool pressed = ImGui::InvisibleButton("##link", {std::max(rect.width(), 1.0F), rect.height()});
    ImGui::PopID();
    drawText(*ImGui::GetWindowDrawList(), {rect.min.x, rect.min.y + ImGui::GetStyle().FramePadding.y}, label,
             ImGui::IsItemHovered() ? color::kText : color::kAccent, Face::Regular, rect.width() + 1);
    return pressed;
}

void drawShareBar(float share) {
    if (Exports::get().cells != nullptr) return;
    Rect cell = Rect::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x + px(3), textHeight()});
    fill(*ImGui::GetWindowDrawList(), cell.cutRight(cell.width() * std::clamp(share, 0.0F, 1.0F)),
         withAlpha(color::kAccent, 48), px(2));
}

bool textField(const char* placeholder, std::string& value, float width, Focus focus) {
    ImGui::SetNextItemWidth(std::max(width, px(40)));
    ImGui::PushID(placeholder);
    // ImGui gives the focus a frame later, so the cursor's place is kept until the field is active.
    int& pending = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("focus"));
    if (focus != Focus::Keep) {
        pending = static_cast<int>(focus);
        ImGui::SetKeyboardFocusHere();
    }
    const auto placeCursor = [](ImGuiInputTextCallbackData* field) {
        const auto wanted = static_cast<Focus>(std::exchange(*static_cast<int*>(field->UserData), 0));
        if (wanted == Focus::Keep) return 0;
        field->SelectionEnd = field->CursorPos = field->BufTextLen;
        field->SelectionStart = wanted == Focus::AtEnd ? field->BufTextLen : 0;
        return 0;
    };
    // ImGui undoes the typing on Escape. Here it only leaves the field, so that the keys move the view again.
    const std::optional<std::string> kept = keyPressed(Key::Escape) ? std::optional(value) : std::nullopt;
    const bool entered = ImGui::InputTextWithHint(
        "##field", placeholder, &value, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways,
        placeCursor, &pending);
    ImGui::PopID();
    if (kept) value = *kept;
    drawable(value);  // loads the glyphs of what was typed
    Probe::recordLastItem(placeholder);
    if (ImGui::IsItemActive()) {
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), color::kAccent,
                                            ImGui::GetStyle().FrameRounding);
    }
    return entered;
}

void numberField(const char* label, int& value, int least, int most, const char* help) {
    controlLabel(label);
    ImGui::SetNextItemWidth(std::clamp(ImGui::GetContentRegionAvail().x, px(34), px(56)));
    ImGui::InputInt(fmt::format("##{}", label).c_str(), &value, 0, 0, ImGuiInputTextFlags_AutoSelectAll);
    Probe::recordLastItem(help);
    hint(help);
    value = std::clamp(value, least, most);
}

bool beginDropDown(const char* id, std::string_view shown, float width, float listWidth) {
    const Rect rect = Rect::at(ImGui::GetCursorScreenPos(), {width, ImGui::GetFrameHeight()});
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::SetNextItemWidth(width);
    if (listWidth > 0) ImGui::SetNextWindowSizeConstraints({listWidth, 0}, {listWidth, px(400)});
    const bool open = ImGui::BeginCombo(fmt::format("##{}", id).c_str(), "",
                                        ImGuiComboFlags_HeightLarge | ImGuiComboFlags_NoArrowButton);
    drawText(draw, {rect.max.x - px(19), rect.min.y + padding.y}, icon::kExpanded, color::kMuted);
    drawText(draw, {rect.min.x + padding.x, rect.min.y + padding.y}, shown, color::kText, Face::Regular,
             width - rect.height() - padding.x);
    Probe::record(id, rect);
    if (open && keyPressed(Key::Escape)) ImGui::CloseCurrentPopup();
    return open;
}

bool dropDown(const char* id, std::span<const char* const> names, std::size_t& chosen) {
    float widest = 0;
    for (const char* name : names) widest = std::max(widest, textWidth(name));
    const float width = widest + ImGui::GetFrameHeight() + px(14);
    if (!beginDropDown(id, names[chosen], width)) return false;
    const std::size_t before = chosen;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (link(static_cast<int>(index), names[index], {}, index == before)) chosen = index;
    }
    ImGui::EndCombo();
    return chosen != before;
}

void drawProgress(const Progress& progress, std::string_view subject) {
    const auto done = static_cast<double>(progress.done);
    const auto total = static_cast<double>(progress.total);
    ImGui::AlignTextToFramePadding();
    if (total > 0) {
        const Rect bar = Rect::at(
            {ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y + ImGui::GetFrameHeight() / 2 - px(3)},
            {px(240), px(6)});
        fill(*ImGui::GetWindowDrawList(), bar, color::kControlHover, px(3));
        fill(*ImGui::GetWindowDrawList(),
             Rect::at(bar.min, {bar.width() * static_cast<float>(std::min(1.0, done / total)), bar.height()}),
             color::kAccent, px(3));
        ImGui::Dummy({bar.width(), 0});
        ImGui::SameLine();
    }
    text(std::string(progress.verb()).append(subject.empty() ? "" : " ").append(subject));
    ImGui::SameLine();
    text(total > 0  ? formatBytes(done) + " of " + formatBytes(total)
         : done > 0 ? formatBytes(done)
                    : "…",
         color::kMuted);
}

bool beginDialog(const char* id, float width) {
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(width, ImGui::GetMainViewport()->Size.x * 0.9F), 0});
    return ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
}

void heading(std::string_view title) {
    ImGui::Spacing();
    text(title, color::kText, Face::Bold);
    const ImVec2 end = ImGui::GetItemRectMax();
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    const float middle = std::floor(end.y - textHeight() / 2);
    if (end.x + px(10) < right)
        fill(*ImGui::GetWindowDrawList(), {{end.x + px(10), middle}, {right, middle + 1}}, color::kBorder);
}

void controlLabel(std::string_view label) {
    ImGui::AlignTextToFramePadding();
    text(label, color::kMuted);
    ImGui::SameLine();
}

void swatch(ImU32 color) {
    if (Exports::get().cells != nullptr) return;
    const float side = px(10);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    fill(*ImGui::GetWindowDrawList(),
         Rect::at({corner.x, corner.y + std::floor((textHeight() - side) / 2)}, {side, side}), color, px(2));
    ImGui::Dummy({side, textHeight()});
    ImGui::SameLine(0, px(6));
}

void sameLineIfFits(float width) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void placeholder(std::string_view message) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    ImGui::Dummy({0, std::clamp(room.y / 2 - textHeight(), 0.0F, px(90))});
    if (textWidth(message) <= room.x) textCentered(message, color::kMuted);
    else paragraph(message, color::kMuted);
}

void interactiveArea(const char* id, const Rect& rect) {
    ImGui::SetCursorScreenPos(rect.min);
    ImGui::InvisibleButton(
        id, {std::max(rect.width(), 1.0F), std::max(rect.height(), 1.0F)},
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    Probe::recordLastItem(id);
}

void scrollbar(const char* id, const Rect& rect, double& offset, double visible, double total) {
    const double most = std::max(0.0, total - visible);
    offset = std::clamp(offset, 0.0, most);
    if (most == 0) return;
    const float length = std::max(px(28), rect.height() * static_cast<float>(visible / total));
    const float travel = std::max(1.0F, rect.height() - length);
    const auto thumbTop = [&] { return rect.min.y + travel * static_cast<float>(offset / most); };

    interactiveArea(id, rect);
    const float mouse = ImGui::GetIO().MousePos.y;
    float& grip = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(id));
    const bool onThumb = mouse >= thumbTop() && mouse <= thumbTop() + length;
    if (ImGui::IsItemActivated()) grip = onThumb ? mouse - thumbTop() : length / 2;
    if (ImGui::IsItemActive()) offset = most * std::clamp((mouse - grip - rect.min.y) / travel, 0.0F, 1.0F);
    fill(*ImGui::GetWindowDrawList(),
         {{rect.min.x + px(2), thumbTop() + px(2)}, {rect.max.x - px(2), thumbTop() + length - px(2)}},
         ImGui::IsItemHovered() || ImGui::IsItemActive() ? color::kFaint : color::kControlHover, px(4));
}

std::optional<ImVec2> splitter(const char* id, const Rect& rect) {
    interactiveArea(id, rect);
    const bool upright = rect.height() > rect.width();
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (lit) ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    const float thickness = lit ? px(2) : 1;
    fill(*ImGui::GetWindowDrawList(),
         Rect::at(rect.min, upright ? ImVec2(thickness, rect.height()) : ImVec2(rect.width(), thickness)),
         lit ? color::kAccent : color::kBorder);
    return ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)
               ? std::optional(ImGui::GetIO().MousePos)
               : std::nullopt;
}

}  // namespace zs::ui
