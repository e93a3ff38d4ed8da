#include "ui/widgets/fonts.h"

#include <utf8.h>

#include <array>
#include <bitset>
#include <cmath>
#include <map>
#include <vector>

#include "core/platform/desktop.h"
#include "core/platform/file.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

constexpr std::size_t kCharacters = 0x10000;  // ImGui's characters have 16 bits
constexpr std::array<ImWchar, 3> kIcons{0xF000, 0xF3FF, 0};  // as a range

/// Null if its file cannot be read. `ranges` are pairs of a first and a last character, and then 0.
ImFont* addToAtlas(const SystemFonts::Face& face, float size, ImFontConfig config, const ImWchar* ranges) try {
    const File file = File::toRead(face.file);
    const auto bytes = static_cast<std::size_t>(file.info().size);
    std::unique_ptr<void, void (*)(void*)> data(ImGui::MemAlloc(bytes), ImGui::MemFree);
    if (file.readAt(0, {static_cast<char*>(data.get()), bytes}) != bytes) return nullptr;
    config.FontNo = face.index;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(data.release(), static_cast<int>(bytes), std::round(size),
                                                      &config, ranges);
} catch (const SystemError&) {
    return nullptr;
}

}  // namespace

struct Fonts::State {
    SystemFonts regular{FontUse::Regular};
    SystemFonts bold{FontUse::Bold};
    SystemFonts code{FontUse::Code};
    SystemFonts icons{FontUse::Icons};
    std::bitset<kCharacters> wanted;
    std::array<ImFont*, 5> faces{};
    std::vector<std::vector<ImWchar>> ranges;  // the atlas keeps pointers to these
    float scale = 0;
    bool stale = true;
    unsigned generation = 0;

    ImFont* addFace(const SystemFonts& text, float size, char32_t lastCharacter) {
        std::map<std::pair<bool, std::size_t>, std::vector<ImWchar>> sources;
        for (char32_t character = ' '; character <= lastCharacter; ++character) {
            if (!wanted[character]) continue;
            const bool isIcon = character >= kIcons[0] && character <= kIcons[1];
            const std::optional<std::size_t> font = (isIcon ? icons : text).firstWith(character);
            if (!font) continue;
            std::vector<ImWchar>& list = sources[{isIcon, *font}];
            list.insert(list.end(), 2, static_cast<ImWchar>(character));
        }
        ImFont* face = nullptr;
        for (auto& [source, list] : sources) {
            const auto [isIcon, font] = source;
            list.push_back(0);
            ImFontConfig config;
            config.MergeMode = face != nullptr;
            config.GlyphMinAdvanceX = isIcon ? size * 0.85F : 0;
            config.RasterizerMultiply = 1.1F;
            if (!isIcon) leaveOutOfFont(config, kIcons.data());
            const float share = isIcon ? 0.8F : face != nullptr ? 1.08F : 1;
            if (ImFont* const added = addToAtlas((isIcon ? icons : text).face(font), size * share, config,
                                                 ranges.emplace_back(std::move(list)).data()))
                face = added;
        }
        return face != nullptr ? face : ImGui::GetIO().Fonts->AddFontDefault();
    }
};

Fonts::State* Fonts::current = nullptr;

Fonts::Fonts() : state_(std::make_unique<State>()) {
    current = state_.get();
    for (std::size_t character = ' '; character <= 0xFF; ++character) state_->wanted[character] = true;
    noteCharacters("…–—›σ←→\uFFFD");
}

Fonts::~Fonts() { current = nullptr; }

bool Fonts::stale() const { return state_->stale; }

bool Fonts::update(float scale) {
    State& state = *state_;
    if (!state.stale && scale == state.scale) return false;
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    restartAtlas(atlas);
    state.ranges.clear();
    constexpr char32_t kLast = kCharacters - 2;
    state.faces = {state.addFace(state.regular, 16 * scale, kLast), state.addFace(state.bold, 16 * scale, kLast),
                   state.addFace(state.regular, 14.5F * scale, kLast), state.addFace(state.bold, 34 * scale, '~'),
                   state.addFace(state.code, 14 * scale, kLast)};
    buildAtlas(atlas);
    state.scale = scale;
    state.stale = false;
    ++state.generation;
    return true;
}

ImFont* Fonts::get(Face face) { return current->faces[static_cast<std::size_t>(face)]; }

unsigned Fonts::generation() { return current->generation; }

void Fonts::noteCharacters(std::string_view text) {
    for (auto at = text.begin(); at < text.end();) {
        const char32_t character = utf8::unchecked::next(at);
        if (character < 0x100 || character >= kCharacters || current->wanted[character]) continue;
        current->wanted[character] = true;
        current->stale = true;
    }
}

}  // namespace zs::ui
