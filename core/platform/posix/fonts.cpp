#include <fontconfig/fontconfig.h>

#include <array>

#include "core/platform/desktop.h"

namespace zs {

struct SystemFonts::List {
    std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts{nullptr, FcFontSetDestroy};
};

SystemFonts::SystemFonts(FontUse use) : list_(std::make_unique<List>()) {
    constexpr std::array kPatterns{"Inter,Droid Sans Fallback,sans-serif:weight=80",
                                   "Inter,Droid Sans Fallback,sans-serif:weight=180", "DejaVu Sans Mono,monospace",
                                   "forkawesome"};
    FcPattern* pattern = FcNameParse(reinterpret_cast<const FcChar8*>(kPatterns[static_cast<std::size_t>(use)]));
    FcConfigSubstitute(nullptr, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result{};
    list_->fonts.reset(FcFontSort(nullptr, pattern, FcTrue, nullptr, &result));
    FcPatternDestroy(pattern);
}

SystemFonts::~SystemFonts() = default;

std::optional<std::size_t> SystemFonts::firstWith(char32_t character) const {
    for (int place = 0; list_->fonts && place < list_->fonts->nfont; ++place) {
        const FcPattern* font = list_->fonts->fonts[place];
        FcCharSet* characters = nullptr;
        FcBool outline = FcFalse;
        FcBool colored = FcFalse;
        FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
        FcPatternGetBool(font, FC_COLOR, 0, &colored);
        if (outline == FcFalse || colored != FcFalse ||
            FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch)
            continue;
        if (FcCharSetHasChar(characters, character) != FcFalse) return place;
    }
    return std::nullopt;
}

SystemFonts::Face SystemFonts::face(std::size_t place) const {
    FcChar8* file = nullptr;
    int index = 0;
    FcPatternGetString(list_->fonts->fonts[place], FC_FILE, 0, &file);
    FcPatternGetInteger(list_->fonts->fonts[place], FC_INDEX, 0, &index);
    return {reinterpret_cast<const char*>(file), index};
}

}  // namespace zs
