#include "app/glfw_input.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <array>
#include <cctype>

#include "app/callback_failure.h"

namespace zs::app {
namespace {

using ui::Key;

CallbackFailure inputFailure;

ui::Interface& interfaceOf(GLFWwindow* window) {
    return *static_cast<ui::Interface*>(glfwGetWindowUserPointer(window));
}

/// `Handler` as a callback that GLFW may call.
template <auto Handler, class... Arguments>
void guarded(GLFWwindow* window, Arguments... arguments) noexcept {
    inputFailure.guard([&] { Handler(window, arguments...); });
}

/// A letter goes by what is printed on its key; in a layout with no Latin letters, by its place.
Key keyOf(int key) {
    switch (key) {
        case GLFW_KEY_TAB: return Key::Tab;
        case GLFW_KEY_LEFT: return Key::Left;
        case GLFW_KEY_RIGHT: return Key::Right;
        case GLFW_KEY_UP: return Key::Up;
        case GLFW_KEY_DOWN: return Key::Down;
        case GLFW_KEY_PAGE_UP: return Key::PageUp;
        case GLFW_KEY_PAGE_DOWN: return Key::PageDown;
        case GLFW_KEY_HOME: return Key::Home;
        case GLFW_KEY_END: return Key::End;
        case GLFW_KEY_INSERT: return Key::Insert;
        case GLFW_KEY_DELETE: return Key::Delete;
        case GLFW_KEY_BACKSPACE: return Key::Backspace;
        case GLFW_KEY_SPACE: return Key::Space;
        case GLFW_KEY_ESCAPE: return Key::Escape;
        case GLFW_KEY_F1: return Key::F1;
        case GLFW_KEY_F3: return Key::F3;
        case GLFW_KEY_F5: return Key::F5;
        case GLFW_KEY_KP_ADD: return ui::letterKey('=');
        case GLFW_KEY_KP_SUBTRACT: return ui::letterKey('-');
        case GLFW_KEY_ENTER:
        case GLFW_KEY_KP_ENTER: return Key::Enter;
        case GLFW_KEY_LEFT_CONTROL:
        case GLFW_KEY_RIGHT_CONTROL: return Key::Control;
        case GLFW_KEY_LEFT_SUPER:
        case GLFW_KEY_RIGHT_SUPER: return kSystem == System::Mac ? Key::Control : Key::None;
        case GLFW_KEY_LEFT_SHIFT:
        case GLFW_KEY_RIGHT_SHIFT: return Key::Shift;
        case GLFW_KEY_LEFT_ALT: return Key::Alt;
        default: break;
    }
    const char* printed = glfwGetKeyName(key, 0);
    if (printed != nullptr && printed[0] >= 'a' && printed[0] <= 'z')
        return ui::letterKey(static_cast<char>(std::toupper(printed[0])));
    if (printed != nullptr && (printed[0] == '=' || printed[0] == '+' || printed[0] == '-'))
        return ui::letterKey(printed[0] == '-' ? '-' : '=');
    if (printed != nullptr && static_cast<unsigned char>(printed[0]) < 0x80) return Key::None;
    return key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? ui::letterKey(static_cast<char>(key)) : Key::None;
}

void onKey(GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
    // A release must name the key that its press did, even if the layout has changed since.
    static std::array<Key, GLFW_KEY_LAST + 1> pressedAs{};
    if (key == GLFW_KEY_UNKNOWN || action == GLFW_REPEAT) return;
    Key& ours = pressedAs[static_cast<std::size_t>(key)];
    if (action == GLFW_PRESS) ours = keyOf(key);
    if (ours != Key::None) interfaceOf(window).push(ui::KeyChanged{ours, action == GLFW_PRESS});
}

void onMouseMove(GLFWwindow* window, double x, double y) {
    int width = 0;
    int pixels = 0;
    glfwGetWindowSize(window, &width, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    const double ratio = width > 0 ? static_cast<double>(pixels) / width : 1;
    interfaceOf(window).push(ui::MouseMoved{static_cast<float>(x * ratio), static_cast<float>(y * ratio)});
}

void onMouseButton(GLFWwindow* window, int button, int action, int /*modifiers*/) {
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
        interfaceOf(window).push(ui::ButtonChanged{static_cast<ui::MouseButton>(button), action == GLFW_PRESS});
}

void onCharacter(GLFWwindow* window, unsigned character) { interfaceOf(window).push(ui::CharacterTyped{character}); }

void onWheel(GLFWwindow* window, double x, double y) {
    interfaceOf(window).push(ui::WheelTurned{static_cast<float>(x), static_cast<float>(y)});
}

void onMouseEnter(GLFWwindow* window, int entered) {
    if (entered == GLFW_FALSE) interfaceOf(window).push(ui::MouseLeft{});
}

void onDrop(GLFWwindow* window, int count, const char** paths) { interfaceOf(window).drop({paths, paths + count}); }

constexpr auto kOnChange = [](GLFWwindow* window, auto...) { interfaceOf(window).redraw(); };

}  // namespace

void rethrowInputFailure() { inputFailure.rethrow(); }

void connectInput(GLFWwindow* window, ui::Interface& interface) {
    glfwSetWindowUserPointer(window, &interface);
    glfwSetKeyCallback(window, guarded<onKey>);
    glfwSetCursorPosCallback(window, guarded<onMouseMove>);
    glfwSetMouseButtonCallback(window, guarded<onMouseButton>);
    glfwSetCharCallback(window, guarded<onCharacter>);
    glfwSetScrollCallback(window, guarded<onWheel>);
    glfwSetCursorEnterCallback(window, guarded<onMouseEnter>);
    glfwSetDropCallback(window, guarded<onDrop>);
    glfwSetWindowRefreshCallback(window, guarded<kOnChange>);
    glfwSetFramebufferSizeCallback(window, guarded<kOnChange>);
    glfwSetWindowContentScaleCallback(window, guarded<kOnChange>);

    ImGuiIO& io = ImGui::GetIO();
    io.SetClipboardTextFn = [](void*, const char* text) { glfwSetClipboardString(nullptr, text); };
    io.GetClipboardTextFn = [](void*) { return glfwGetClipboardString(nullptr); };
}

}  // namespace zs::app
