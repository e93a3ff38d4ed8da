// The half of imgui_version.h that hands input to Dear ImGui. From 1.87 it takes events, and has names for all keys.
#include <algorithm>
#include <array>

#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

/// The keys that ImGui's own widgets use.
constexpr auto kWidgetKeys = std::to_array<std::pair<ImGuiKey, Key>>({
    {ImGuiKey_Tab, Key::Tab},           {ImGuiKey_LeftArrow, Key::Left}, {ImGuiKey_RightArrow, Key::Right},
    {ImGuiKey_UpArrow, Key::Up},        {ImGuiKey_DownArrow, Key::Down}, {ImGuiKey_PageUp, Key::PageUp},
    {ImGuiKey_PageDown, Key::PageDown}, {ImGuiKey_Home, Key::Home},      {ImGuiKey_End, Key::End},
    {ImGuiKey_Insert, Key::Insert},     {ImGuiKey_Delete, Key::Delete},  {ImGuiKey_Backspace, Key::Backspace},
    {ImGuiKey_Space, Key::Space},       {ImGuiKey_Enter, Key::Enter},    {ImGuiKey_Escape, Key::Escape},
    {ImGuiKey_A, letterKey('A')},       {ImGuiKey_C, letterKey('C')},    {ImGuiKey_V, letterKey('V')},
    {ImGuiKey_X, letterKey('X')},       {ImGuiKey_Y, letterKey('Y')},    {ImGuiKey_Z, letterKey('Z')},
});

#if IMGUI_VERSION_NUM >= 18700

ImGuiKey theirKey(Key key) {
    constexpr auto kOthers = std::to_array<std::pair<ImGuiKey, Key>>({
        {ImGuiKey_F1, Key::F1},
        {ImGuiKey_F3, Key::F3},
        {ImGuiKey_F5, Key::F5},
        {ImGuiKey_Equal, letterKey('=')},
        {ImGuiKey_Minus, letterKey('-')},
        {ImGuiMod_Ctrl, Key::Control},
        {ImGuiMod_Shift, Key::Shift},
        {ImGuiMod_Alt, Key::Alt},
    });
    if (key >= letterKey('A') && key <= letterKey('Z'))
        return static_cast<ImGuiKey>(ImGuiKey_A + static_cast<int>(key) - 'A');
    for (const auto& [theirs, ours] : kWidgetKeys) {
        if (ours == key) return theirs;
    }
    const auto other = std::ranges::find(kOthers, key, &std::pair<ImGuiKey, Key>::second);
    return other != kOthers.end() ? other->first : ImGuiKey_Pause;  // which nothing uses
}

void setMouse(ImGuiIO& io, float x, float y) { io.AddMousePosEvent(x, y); }
void setButton(ImGuiIO& io, int button, bool down) { io.AddMouseButtonEvent(button, down); }
void turnWheel(ImGuiIO& io, float x, float y) { io.AddMouseWheelEvent(x, y); }
void setKey(ImGuiIO& io, Key key, bool down) { io.AddKeyEvent(theirKey(key), down); }

#else

int theirKey(Key key) { return static_cast<int>(key); }

void setMouse(ImGuiIO& io, float x, float y) { io.MousePos = {x, y}; }
void setButton(ImGuiIO& io, int button, bool down) { io.MouseDown[button] = down; }
void turnWheel(ImGuiIO& io, float x, float y) {
    io.MouseWheelH += x;
    io.MouseWheel += y;
}
void setKey(ImGuiIO& io, Key key, bool down) {
    io.KeysDown[theirKey(key)] = down;
    io.KeyCtrl = keyDown(Key::Control);
    io.KeyShift = keyDown(Key::Shift);
    io.KeyAlt = keyDown(Key::Alt);
}

#endif

struct Applier {
    ImGuiIO& io;

    void operator()(MouseMoved event) const { setMouse(io, event.x, event.y); }
    void operator()(MouseLeft /*event*/) const {
        if (!ImGui::IsAnyMouseDown()) setMouse(io, -FLT_MAX, -FLT_MAX);
    }
    void operator()(ButtonChanged event) const { setButton(io, static_cast<int>(event.button), event.down); }
    void operator()(CharacterTyped event) const { io.AddInputCharacter(event.character); }
    void operator()(WheelTurned event) const { turnWheel(io, event.x, event.y); }
    void operator()(KeyChanged event) const { setKey(io, event.key, event.down); }
};

}  // namespace

void setUpInput() {
    ImGui::GetIO().ConfigMacOSXBehaviors = false;  // Cmd reaches it as Ctrl already
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;  // InputQueue has spread them over frames already
#else
    for (const auto& [theirs, ours] : kWidgetKeys) ImGui::GetIO().KeyMap[theirs] = theirKey(ours);
#endif
}

void applyInput(const InputEvent& event) { std::visit(Applier{ImGui::GetIO()}, event); }

bool keyDown(Key key) { return ImGui::IsKeyDown(theirKey(key)); }

bool keyPressed(Key key, bool repeat) { return ImGui::IsKeyPressed(theirKey(key), repeat); }

bool anythingHeld() {
    for (Key key = Key::Tab; key <= letterKey('Z'); key = static_cast<Key>(static_cast<int>(key) + 1)) {
        if ((key < Key::Control || key > Key::Alt) && keyDown(key)) return true;
    }
    return ImGui::IsAnyMouseDown();
}

}  // namespace zs::ui
