#include "ui/widgets/imgui_version.h"

#include <imgui_freetype.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>

namespace zs::ui {

void beginRegion(const char* id, ImVec2 size, Region kind) {
    const bool padded = kind == Region::Page;
    const ImGuiWindowFlags flags =
        kind != Region::Fixed ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    size = {std::max(size.x, 1.0F), std::max(size.y, 1.0F)};
#if IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild(id, size, padded ? ImGuiChildFlags_AlwaysUseWindowPadding : 0, flags);
#else
    ImGui::BeginChild(id, size, false, flags | (padded ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0));
#endif
}

void focusNextItem() {
    ImGui::SetKeyboardFocusHere();
#if IMGUI_VERSION_NUM >= 19000 && IMGUI_VERSION_NUM < 19100
    // 1.90.1 passes over items in any region but the one that last had the focus.
    GImGui->NavFocusScopeId = GImGui->CurrentFocusScopeId;
#endif
}

void claimWheel() {
#if IMGUI_VERSION_NUM >= 18900
    ImGui::SetKeyOwner(ImGuiKey_MouseWheelY, ImGui::GetID("wheel"));
#else
    GImGui->HoveredIdUsingMouseWheel = true;
#endif
}

void abandonFrame() {
#if IMGUI_VERSION_NUM >= 19130
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigErrorRecoveryEnableAssert = io.ConfigErrorRecoveryEnableTooltip = io.ConfigErrorRecoveryEnableDebugLog =
        false;
    ImGui::ErrorRecoveryTryToRecoverState(&GImGui->StackSizesInNewFrame);
    io.ConfigErrorRecoveryEnableAssert = true;
#else
    ImGui::ErrorCheckEndFrameRecover(nullptr);
#endif
    for (ImGuiWindow* window : GImGui->Windows) window->Hidden = true;
}

// From 1.92 a font has no fixed size or characters, and the back end follows the atlas by itself.
#if IMGUI_VERSION_NUM >= 19200

void restartAtlas(ImFontAtlas& atlas) {
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;  // also where nothing draws, as in tests
    atlas.Clear();
    atlas.SetFontLoader(ImGuiFreeType::GetFontLoader());
    atlas.FontLoaderFlags = ImGuiFreeTypeLoaderFlags_LightHinting;
}
void buildAtlas(ImFontAtlas& atlas) { ImGui::GetStyle().FontSizeBase = sizeOf(*atlas.Fonts[0]); }
void leaveOutOfFont(ImFontConfig& config, const ImWchar* ranges) { config.GlyphExcludeRanges = ranges; }
float sizeOf(const ImFont& font) { return font.LegacySize; }
bool hasGlyph(ImFont& font, ImWchar character) { return font.IsGlyphInFont(character); }

void pushFont(ImFont* font) { ImGui::PushFont(font, sizeOf(*font)); }
void uploadAtlas() {}

#else

void restartAtlas(ImFontAtlas& atlas) {
    atlas.Clear();
    atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
}
void buildAtlas(ImFontAtlas& atlas) { atlas.Build(); }
void leaveOutOfFont(ImFontConfig& /*config*/, const ImWchar* /*ranges*/) {}  // it gives only what it is asked for
float sizeOf(const ImFont& font) { return font.FontSize; }
bool hasGlyph(ImFont& font, ImWchar character) { return font.FindGlyphNoFallback(character) != nullptr; }

void pushFont(ImFont* font) { ImGui::PushFont(font); }
void uploadAtlas() {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

#endif

std::string_view openDialog() {
    const ImGuiWindow* const dialog = ImGui::GetTopMostPopupModal();
    return dialog != nullptr ? dialog->Name : "";
}

}  // namespace zs::ui
