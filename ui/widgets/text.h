#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "ui/widgets/fonts.h"
#include "ui/widgets/geometry.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/times.h"
#include "ui/widgets/words.h"

// All text goes through here. It is never a format string or a widget id, its control characters are written
// out, and its glyphs are loaded.
namespace zs::ui {

/// `text` as it can be drawn: valid UTF-8 of bounded length, with no control characters but those in `keep`.
std::string drawable(std::string_view text, std::string_view keep = {});

float textWidth(std::string_view text, Face face = Face::Regular);
float textHeight(Face face = Face::Regular);

/// Draws one line, cut with an ellipsis to `maxWidth`, and returns its width.
float drawText(ImDrawList& draw, ImVec2 corner, std::string_view text, ImU32 color, Face face = Face::Regular,
               float maxWidth = FLT_MAX);

/// One line as an item, cut to the space left; the whole text shows on hover.
void text(std::string_view text, ImU32 color = color::kText, Face face = Face::Regular);
/// The same at the right of the space left, for figures.
void textRight(std::string_view text, ImU32 color = color::kText);
/// The same in the middle of the space left.
void textCentered(std::string_view text, ImU32 color, Face face = Face::Regular);
/// Wrapped to the space left, or in a tooltip to a readable width.
void paragraph(std::string_view text, ImU32 color = color::kText, Face face = Face::Regular);
/// A muted label and its value on one line, with an optional remark after it.
void figure(std::string_view label, std::string_view value, std::string_view remark = {});

void tooltip(const std::function<void()>& contents);
/// Explains the last item while it is hovered, even if it is disabled.
void hint(std::string_view text);

}  // namespace zs::ui
