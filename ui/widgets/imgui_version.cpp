#include "ui/widgets/imgui_version.h"

#include <imgui_freetype.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>

namespace zs::ui {
namespace {

struct Applier {
    ImGuiIO& io;

    void operator()(MouseMoved event) const { io.MousePos = {event.x, event.y}; }
    void operator()(MouseLeft /*event*/) const {
        if (!ImGui::IsAnyMouseDown()) io.MousePos = {-FLT_MAX, -FLT_MAX};
    }
    void operator()(ButtonChanged event) const { io.MouseDown[static_cast<int>(event.button)] = event.down; }
    void operator()(CharacterTyped event) const { io.AddInputCharacter(event.character); }
    void operator()(WheelTurned event) const {
        io.MouseWheelH += event.x;
        io.MouseWheel += event.y;
    }
    void operator()(KeyChanged event) const {
        io.KeysDown[static_cast<int>(event.key)] = event.down;
        io.KeyCtrl = keyDown(Key::Control);
        io.KeyShift = keyDown(Key::Shift);
        io.KeyAlt = keyDown(Key::Alt);
    }
};

}  // namespace

void setUpKeys() {
    constexpr auto kKeys = std::to_array<std::pair<ImGuiKey, Key>>({
        {ImGuiKey_Tab, Key::Tab},           {ImGuiKey_LeftArrow, Key::Left}, {ImGuiKey_RightArrow, Key::Right},
        {ImGuiKey_UpArrow, Key::Up},        {ImGuiKey_DownArrow, Key::Down}, {ImGuiKey_PageUp, Key::PageUp},
        {ImGuiKey_PageDown, Key::PageDown}, {ImGuiKey_Home, Key::Home},      {ImGuiKey_End, Key::End},
        {ImGuiKey_Insert, Key::Insert},     {ImGuiKey_Delete, Key::Delete},  {ImGuiKey_Backspace, Key::Backspace},
        {ImGuiKey_Space, Key::Space},       {ImGuiKey_Enter, Key::Enter},    {ImGuiKey_Escape, Key::Escape},
        {ImGuiKey_A, letterKey('A')},       {ImGuiKey_C, letterKey('C')},    {ImGuiKey_V, letterKey('V')},
        {ImGuiKey_X, letterKey('X')},       {ImGuiKey_Y, letterKey('Y')},    {ImGuiKey_Z, letterKey('Z')},
    });
    for (const auto& [theirs, ours] : kKeys) ImGui::GetIO().KeyMap[theirs] = static_cast<int>(ours);
}

void applyInput(const InputEvent& event) { std::visit(Applier{ImGui::GetIO()}, event); }

bool keyDown(Key key) { return ImGui::GetIO().KeysDown[static_cast<int>(key)]; }

bool keyPressed(Key key, bool repeat) { return ImGui::IsKeyPressed(static_cast<int>(key), repeat); }

bool anythingHeld() {
    for (int key = 0; key < 128; ++key) {
        const bool isModifier = key >= static_cast<int>(Key::Control) && key <= static_cast<int>(Key::Alt);
        if (ImGui::GetIO().KeysDown[key] && !isModifier) return true;
    }
    return ImGui::IsAnyMouseDown();
}

void beginRegion(const char* id, ImVec2 size, bool padded, bool scrolls) {
    ImGuiWindowFlags flags = padded ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0;
    if (!scrolls) flags |= ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    ImGui::BeginChild(id, {std::max(size.x, 1.0F), std::max(size.y, 1.0F)}, false, flags);
}

void claimWheel() { GImGui->HoveredIdUsingMouseWheel = true; }

void abandonFrame() {
    ImGui::ErrorCheckEndFrameRecover(nullptr);
    for (ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) window->Hidden = true;
}

void useFreeType(ImFontAtlas& atlas) {
    atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
}

}  // namespace zs::ui
