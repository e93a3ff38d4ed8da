#include "core/platform/desktop.h"
#include "core/platform/windows/com.h"
// It needs windows.h before it.
#include <dwrite.h>

namespace zs {
namespace {

using win32::Com;
using win32::comFrom;

/// None for a font that is not a file on this machine.
std::optional<SystemFonts::Face> faceOf(IDWriteFont& font) {
    const auto face = comFrom<IDWriteFontFace>([&](IDWriteFontFace** out) { return font.CreateFontFace(out); });
    UINT32 count = 1;
    const auto file =
        face ? comFrom<IDWriteFontFile>([&](IDWriteFontFile** out) { return face->GetFiles(&count, out); }) : nullptr;
    const void* key = nullptr;
    UINT32 keySize = 0;
    if (!file || FAILED(file->GetReferenceKey(&key, &keySize))) return std::nullopt;
    const auto loader =
        comFrom<IDWriteFontFileLoader>([&](IDWriteFontFileLoader** out) { return file->GetLoader(out); });
    const auto local = loader ? win32::comAs<IDWriteLocalFontFileLoader>(*loader) : nullptr;
    UINT32 length = 0;
    if (!local || FAILED(local->GetFilePathLengthFromKey(key, keySize, &length))) return std::nullopt;
    std::wstring path(length, L'\0');
    local->GetFilePathFromKey(key, keySize, path.data(), length + 1);
    return SystemFonts::Face{path, static_cast<int>(face->GetIndex())};
}

/// The user's own language goes first, since Chinese, Japanese and Korean draw the same characters differently.
std::vector<const wchar_t*> familiesFor(FontUse use) {
    const LANGID language = GetUserDefaultUILanguage();
    const wchar_t* const own = PRIMARYLANGID(language) == LANG_JAPANESE ? L"Yu Gothic UI"
                               : PRIMARYLANGID(language) == LANG_KOREAN ? L"Malgun Gothic"
                               : language == MAKELANGID(LANG_CHINESE, SUBLANG_CHINESE_TRADITIONAL)
                                   ? L"Microsoft JhengHei UI"
                                   : L"Microsoft YaHei UI";
    // Inter, DejaVu and Droid are for Wine, which has none of Microsoft's.
    std::vector<const wchar_t*> families{L"Segoe UI",           L"Inter",           own,
                                         L"Microsoft YaHei UI", L"Segoe UI Symbol", L"Droid Sans Fallback"};
    if (use == FontUse::Code) families.insert(families.begin(), {L"Consolas", L"DejaVu Sans Mono"});
    return families;
}

}  // namespace

struct SystemFonts::List {
    struct Font {
        Com<IDWriteFontFamily> family;
        Com<IDWriteFont> font;
        std::optional<Face> face;
    };

    DWRITE_FONT_WEIGHT weight = DWRITE_FONT_WEIGHT_NORMAL;
    std::vector<Font> fonts;  // each is looked at only once a character has been missing from those before it
    std::filesystem::path icons;

    bool has(Font& each, char32_t character) const {
        if (const Com<IDWriteFontFamily> family = std::move(each.family)) {
            each.font = comFrom<IDWriteFont>([&](IDWriteFont** out) {
                return family->GetFirstMatchingFont(weight, DWRITE_FONT_STRETCH_NORMAL, DWRITE_FONT_STYLE_NORMAL, out);
            });
        }
        BOOL found = FALSE;
        if (!each.font || each.font->IsSymbolFont() != FALSE || FAILED(each.font->HasCharacter(character, &found)) ||
            found == FALSE)
            return false;
        if (!each.face) each.face = faceOf(*each.font);
        return each.face.has_value();
    }
};

SystemFonts::SystemFonts(FontUse use) : list_(std::make_unique<List>()) {
    if (use == FontUse::Icons) {
        list_->icons = shippedFile("fonts/forkawesome-webfont.ttf");
        return;
    }
    if (use == FontUse::Bold) list_->weight = DWRITE_FONT_WEIGHT_SEMI_BOLD;
    static IDWriteFontCollection* const installed = [] {
        IDWriteFactory* factory = nullptr;
        IDWriteFontCollection* all = nullptr;
        if (SUCCEEDED(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                                          reinterpret_cast<IUnknown**>(&factory))))
            factory->GetSystemFontCollection(&all);
        return all;
    }();
    if (installed == nullptr) return;
    const auto add = [&](UINT32 index) {
        list_->fonts.push_back({comFrom<IDWriteFontFamily>(
            [&](IDWriteFontFamily** out) { return installed->GetFontFamily(index, out); })});
    };
    for (const wchar_t* const family : familiesFor(use)) {
        UINT32 index = 0;
        BOOL exists = FALSE;
        if (SUCCEEDED(installed->FindFamilyName(family, &index, &exists)) && exists != FALSE) add(index);
    }
    for (UINT32 index = 0; index < installed->GetFontFamilyCount(); ++index) add(index);
}

SystemFonts::~SystemFonts() = default;

std::optional<std::size_t> SystemFonts::firstWith(char32_t character) const {
    if (!list_->icons.empty()) return 0;
    for (std::size_t place = 0; place < list_->fonts.size(); ++place) {
        if (list_->has(list_->fonts[place], character)) return place;
    }
    return std::nullopt;
}

SystemFonts::Face SystemFonts::face(std::size_t place) const {
    return list_->icons.empty() ? list_->fonts[place].face.value_or(Face()) : Face{list_->icons};
}

}  // namespace zs
