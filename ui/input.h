#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <variant>

#include "core/platform/system.h"

namespace zs::ui {

/// A letter, a digit or a sign is its capital ASCII code; see letterKey().
enum class Key : std::uint8_t {
    None,
    Tab,
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    Home,
    End,
    Insert,
    Delete,
    Backspace,
    Space,
    Enter,
    Escape,
    Control,  ///< On a Mac, also Cmd.
    Shift,
    Alt,
    F1,
    F3,
    F5,
};

constexpr Key letterKey(char capital) { return static_cast<Key>(capital); }
enum class Modifiers : std::uint8_t { None, Control, Shift, ControlShift, Alt };

/// `text` with its keys named as `system` names them: on a Mac, Ctrl is Cmd and Alt is Option.
std::string withKeyNames(std::string_view text, System system = kSystem);

struct Shortcut {
    Key key = Key::None;
    Modifiers modifiers = Modifiers::None;

    /// Such as `Ctrl+O`; empty for none.
    [[nodiscard]] std::string text() const;
    bool operator==(const Shortcut&) const = default;
};

constexpr Shortcut plain(char capital) { return {letterKey(capital)}; }
constexpr Shortcut control(char capital) { return {letterKey(capital), Modifiers::Control}; }
constexpr Shortcut controlShift(char capital) { return {letterKey(capital), Modifiers::ControlShift}; }

enum class MouseButton : std::uint8_t { Left, Right, Middle };

struct MouseMoved {
    float x;
    float y;
};
struct MouseLeft {};
struct ButtonChanged {
    MouseButton button;
    bool down;
};
struct WheelTurned {
    float x;
    float y;
};
struct KeyChanged {
    Key key;
    bool down;
};
struct CharacterTyped {
    char32_t character;
};
using InputEvent = std::variant<MouseMoved, MouseLeft, ButtonChanged, WheelTurned, KeyChanged, CharacterTyped>;

/// ImGui 1.86 samples input once a frame and would lose a quick tap, so events wait here for their frame.
class InputQueue {
public:
    void push(const InputEvent& event) { events_.push_back(event); }
    [[nodiscard]] bool empty() const { return events_.empty(); }
    /// Gives ImGui as many events as one frame can tell apart.
    void deliver();

private:
    std::deque<InputEvent> events_;
};

}  // namespace zs::ui
