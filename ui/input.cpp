#include "ui/input.h"

#include <absl/strings/str_replace.h>

#include <array>

#include "ui/widgets/imgui_version.h"

namespace zs::ui {

std::string withKeyNames(std::string_view text, System system) {
    // Cmd+M minimises any window, so ours stays on Ctrl.
    if (system != System::Mac || text == "Ctrl+M") return std::string(text);
    return absl::StrReplaceAll(std::string(text), {{"Ctrl", "Cmd"}, {"Alt+", "Option+"}});
}

std::string Shortcut::text() const {
    constexpr std::array kPrefixes{"", "Ctrl+", "Shift+", "Ctrl+Shift+", "Alt+"};
    constexpr std::array kNames{"",     "Tab",   "Left",   "Right",  "Up",        "Down",  "Page Up", "Page Down",
                                "Home", "End",   "Insert", "Delete", "Backspace", "Space", "Enter",   "Esc",
                                "Ctrl", "Shift", "Alt",    "F1",     "F3",        "F5"};
    const auto index = static_cast<std::size_t>(key);
    return withKeyNames(kPrefixes[static_cast<std::size_t>(modifiers)] +
                        (index < kNames.size() ? kNames[index] : std::string(1, static_cast<char>(key))));
}

void InputQueue::deliver() {
    // A frame takes a run of one kind of event, or one press or release.
    const std::size_t kind = events_.empty() ? 0 : events_.front().index();
    while (!events_.empty() && events_.front().index() == kind) {
        const InputEvent event = events_.front();
        events_.pop_front();
        applyInput(event);
        if (std::holds_alternative<ButtonChanged>(event)) return;
        if (const auto* key = std::get_if<KeyChanged>(&event)) {
            // Typing would take three frames a letter if its text waited for a frame of its own.
            for (; key->down && !events_.empty() && std::holds_alternative<CharacterTyped>(events_.front());
                 events_.pop_front())
                applyInput(events_.front());
            return;
        }
    }
}

}  // namespace zs::ui
