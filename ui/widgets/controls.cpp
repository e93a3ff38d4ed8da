#include "ui/widgets/controls.h"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <utility>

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

bool nextButton(std::string_view icon, std::string_view label, std::string_view help, Look look) {
    sameLineIfFits(buttonWidth(icon, label));
    return button(icon, label, help, look);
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
    if (pressed) on = !on;  // while it is disabled, another thread may read the value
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
    const bool pressed = ImGui::RadioButton(drawable(label).c_str(), on);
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
        Rect::at(ImGui::GetCursorScreenPos(),
                 {std::min({textWidth(label), px(420), ImGui::GetContentRegionAvail().x}), ImGui::GetFrameHeight()});
    ImGui::PushID(id);
    const bool pressed = ImGui::InvisibleButton("##link", {std::max(rect.width(), 1.0F), rect.height()});
    ImGui::PopID();
    drawText(*ImGui::GetWindowDrawList(), {rect.min.x, rect.min.y + ImGui::GetStyle().FramePadding.y}, label,
             ImGui::IsItemHovered() ? color::kText : color::kAccent, Face::Regular, rect.width() + 1);
    return pressed;
}

bool textField(const char* placeholder, std::string& value, float width, Focus focus) {
    ImGui::SetNextItemWidth(std::max(width, px(40)));
    ImGui::PushID(placeholder);
    // ImGui gives the focus a frame later, so the cursor's place is kept until the field is active.
    int& pending = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("focus"));
    if (focus != Focus::Keep) {
        pending = static_cast<int>(focus);
        focusNextItem();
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
    drawable(value + placeholder);  // loads their glyphs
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

void realField(const char* label, double& value) {
    controlLabel(label);
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), px(68)));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    double typed = value;
    ImGui::InputDouble(fmt::format("##{}", label).c_str(), &typed, 0, 0, "%.10g", ImGuiInputTextFlags_AutoSelectAll);
    Probe::recordLastItem(fmt::format("{} field", label));
    if (std::isfinite(typed)) value = typed;
}

bool beginMenu(const char* id, float width) {
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, ImGui::GetIO().DisplaySize.y - px(40)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
    const bool open = ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (open) Probe::record("menu", Rect::at(ImGui::GetWindowPos(), ImGui::GetWindowSize()));
    if (open && keyPressed(Key::Escape)) ImGui::CloseCurrentPopup();
    return open;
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

std::size_t chooseAmong(const char* id, std::span<const char* const> names, std::size_t chosen) {
    const auto nameOf = [&](std::size_t index) { return names[index] == nullptr ? "" : tr(names[index]); };
    float widest = 0;
    for (std::size_t index = 0; index < names.size(); ++index) widest = std::max(widest, textWidth(nameOf(index)));
    if (!beginDropDown(id, nameOf(chosen), widest + ImGui::GetFrameHeight() + px(14))) return chosen;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (names[index] != nullptr && link(static_cast<int>(index), nameOf(index), {}, index == chosen))
            chosen = index;
    }
    ImGui::EndCombo();
    return chosen;
}

}  // namespace zs::ui
