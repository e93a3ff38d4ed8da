#pragma once

#include <imgui.h>

#include "ui/input.h"

// All that differs between versions of Dear ImGui, and every use of its internals.
namespace zs::ui {

void setUpInput();
void applyInput(const InputEvent& event);
bool keyDown(Key key);
bool keyPressed(Key key, bool repeat = false);
/// Whether a key or a button is held, so that frames must keep coming.
bool anythingHeld();

/// A page scrolls, and has padding.
enum class Region : std::uint8_t { Fixed, Scrolls, Page };
/// Always pair it with ImGui::EndChild().
void beginRegion(const char* id, ImVec2 size, Region kind = Region::Fixed);
/// Gives the keyboard to the next field.
void focusNextItem();
/// Keeps the wheel from scrolling the region around the hovered item.
void claimWheel();
/// Closes whatever an exception left open, and takes back what was drawn.
void abandonFrame();
/// The id of the modal popup on top; empty if there is none.
std::string_view openDialog();

/// Drops all fonts. Those that are added next are drawn by FreeType, and can be used after buildAtlas().
void restartAtlas(ImFontAtlas& atlas);
void buildAtlas(ImFontAtlas& atlas);
/// Has a later font of the same face give these characters. The atlas keeps the pointer.
void leaveOutOfFont(ImFontConfig& config, const ImWchar* ranges);
/// The size that it was added in.
float sizeOf(const ImFont& font);
/// Whether it would be drawn, and not as a box.
bool hasGlyph(ImFont& font, ImWchar character);
/// In that size. Pair it with ImGui::PopFont().
void pushFont(ImFont* font);
/// For the OpenGL back end, once it has drawn a frame: has it take the atlas anew.
void uploadAtlas();

}  // namespace zs::ui
