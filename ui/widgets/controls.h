#pragma once

#include <optional>
#include <span>
#include <string>

#include "ui/widgets/layout.h"
#include "ui/widgets/words.h"

// Labels here are the program's own words, and serve as ids. Text from a trace goes through text.h.
namespace zs::ui {

enum class Look : std::uint8_t { Normal, Flat, On };

/// `icon` or `label` may be empty. With no label, `help` names the button.
bool button(std::string_view icon, std::string_view label, std::string_view help = {}, Look look = Look::Normal);
/// A button after the last item, or on a new line if it does not fit there.
bool nextButton(std::string_view icon, std::string_view label, std::string_view help, Look look = Look::Normal);
float buttonWidth(std::string_view icon, std::string_view label);
/// A button that stays in.
bool toggle(std::string_view label, bool& on, std::string_view help = {});
/// `label` may be any text; `id` must be unique among its neighbours.
bool checkbox(int id, std::string_view label, bool& on);
bool checkbox(const char* label, bool& on, std::string_view help = {});
bool radio(const char* label, bool on, std::string_view help = {});
/// A row of any text that can be clicked, with an optional figure at its right.
bool link(int id, std::string_view label, std::string_view detail = {}, bool selected = false);
/// Any text that can be clicked, among other controls on a line.
bool textLink(int id, std::string_view label);
enum class Focus : std::uint8_t { Keep, SelectAll, AtEnd };
/// Returns true when Enter is pressed.
bool textField(const char* placeholder, std::string& value, float width, Focus focus = Focus::Keep);

/// A short label and a small field. `help` names it.
void numberField(const char* label, int& value, int least, int most, const char* help);

/// The same for any finite number.
void realField(const char* label, double& value);

/// The popup `id`, of links. Follow a true result with ImGui::EndPopup().
bool beginMenu(const char* id, float width);
/// Follow a true result with the items, then ImGui::EndCombo().
bool beginDropDown(const char* id, std::string_view shown, float width, float listWidth = 0);
/// A choice among `names`, which it translates, and of which those that are null are not offered. Returns the one that
/// is chosen now.
std::size_t chooseAmong(const char* id, std::span<const char* const> names, std::size_t chosen);

/// The same for an enum, whose values `names` lists in order.
template <class Enum>
void dropDown(const char* id, std::span<const char* const> names, Enum& value) {
    value = static_cast<Enum>(chooseAmong(id, names, static_cast<std::size_t>(value)));
}

}  // namespace zs::ui
