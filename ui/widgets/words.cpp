#include "ui/widgets/words.h"

#include "core/base/embedded.h"
#include "ui/widgets/fonts.h"

namespace zs::ui {

bool chooseLanguage(LanguageChoice choice) {
    const bool isChinese = choice == LanguageChoice::Chinese;
    if (isChinese != tr.isEnglish()) return false;
    tr.use(isChinese ? embeddedFile("zh_CN.mo").data() : nullptr);
    // All at once, or the fonts would be built anew for each panel that opens.
    for (const std::string_view words : tr.translations()) Fonts::noteCharacters(words);
    return true;
}

LanguageChoice languageOfLocale(std::string_view locale) {
    locale = locale.substr(0, locale.find(':'));
    const auto has = [&](std::string_view part) { return locale.find(part) != std::string_view::npos; };
    const bool isTraditional = !has("Hans") && (has("Hant") || has("TW") || has("HK") || has("MO"));
    return locale.starts_with("zh") && !isTraditional ? LanguageChoice::Chinese : LanguageChoice::English;
}

}  // namespace zs::ui
