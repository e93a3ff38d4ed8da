#include "ui/widgets/fonts.h"

#include <fontconfig/fontconfig.h>
#include <utf8.h>

#include <array>
#include <bitset>
#include <cmath>
#include <map>
#include <vector>

#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

constexpr std::size_t kCharacters = 0x10000;  // ImGui's characters have 16 bits
constexpr char32_t kFirstIcon = 0xF000;
constexpr char32_t kLastIcon = 0xF3FF;

/// The installed fonts, best match for a pattern first.
class FontList {
public:
    explicit FontList(const char* description) {
        FcPattern* pattern = FcNameParse(reinterpret_cast<const FcChar8*>(description));
        FcConfigSubstitute(nullptr, pattern, FcMatchPattern);
        FcDefaultSubstitute(pattern);
        FcResult result{};
        fonts_.reset(FcFontSort(nullptr, pattern, FcTrue, nullptr, &result));
        FcPatternDestroy(pattern);
    }

    /// The position of the first outline font that has `character`, or -1.
    [[nodiscard]] int fontWith(char32_t character) const {
        for (int index = 0; fonts_ && index < fonts_->nfont; ++index) {
            const FcPattern* font = fonts_->fonts[index];
            FcCharSet* characters = nullptr;
            FcBool outline = FcFalse;
            FcBool colored = FcFalse;
            FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
            FcPatternGetBool(font, FC_COLOR, 0, &colored);
            if (outline == FcFalse || colored != FcFalse ||
                FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch)
                continue;
            if (FcCharSetHasChar(characters, character) != FcFalse) return index;
        }
        return -1;
    }

    ImFont* addToAtlas(int index, float size, ImFontConfig config, const ImWchar* ranges) const {
        FcChar8* file = nullptr;
        FcPatternGetString(fonts_->fonts[index], FC_FILE, 0, &file);
        FcPatternGetInteger(fonts_->fonts[index], FC_INDEX, 0, &config.FontNo);
        return ImGui::GetIO().Fonts->AddFontFromFileTTF(reinterpret_cast<const char*>(file), std::round(size), &config,
                                                        ranges);
    }

private:
    std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts_{nullptr, FcFontSetDestroy};
};

}  // namespace

struct Fonts::State {
    FontList regular{"Inter,Droid Sans Fallback,sans-serif:weight=80"};
    FontList bold{"Inter,Droid Sans Fallback,sans-serif:weight=180"};
    FontList code{"DejaVu Sans Mono,monospace"};
    FontList icons{"forkawesome"};
    std::bitset<kCharacters> wanted;
    std::array<ImFont*, 5> faces{};
    std::vector<std::vector<ImWchar>> ranges;  // the atlas keeps pointers to these
    float scale = 0;
    bool stale = true;
    unsigned generation = 0;

    ImFont* addFace(const FontList& text, float size, char32_t lastCharacter) {
        std::map<std::pair<bool, int>, std::vector<ImWchar>> sources;
        for (char32_t character = ' '; character <= lastCharacter; ++character) {
            if (!wanted[character]) continue;
            const bool isIcon = character >= kFirstIcon && character <= kLastIcon;
            const int font = (isIcon ? icons : text).fontWith(character);
            if (font < 0) continue;
            std::vector<ImWchar>& list = sources[{isIcon, font}];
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
            face = (isIcon ? icons : text)
                       .addToAtlas(font,
                                   isIcon            ? size * 0.8F
                                   : face != nullptr ? size * 1.08F
                                                     : size,
                                   config, ranges.emplace_back(std::move(list)).data());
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
    atlas.Clear();
    state.ranges.clear();
    useFreeType(atlas);
    constexpr char32_t kLast = kCharacters - 2;
    state.faces = {state.addFace(state.regular, 16 * scale, kLast), state.addFace(state.bold, 16 * scale, kLast),
                   state.addFace(state.regular, 14.5F * scale, kLast), state.addFace(state.bold, 34 * scale, '~'),
                   state.addFace(state.code, 14 * scale, kLast)};
    atlas.Build();
    state.scale = scale;
    state.stale = false;
    ++state.generation;
    return true;
}

ImFont* Fonts::get(Face face) { return current->faces[static_cast<std::size_t>(face)]; }

unsigned Fonts::generation() { return current->generation; }

void Fonts::noteCharacters(std::string_view text) {
    for (const char* at = text.begin(); at < text.end();) {
        const char32_t character = utf8::unchecked::next(at);
        if (character < 0x100 || character >= kCharacters || current->wanted[character]) continue;
        current->wanted[character] = true;
        current->stale = true;
    }
}

}  // namespace zs::ui
