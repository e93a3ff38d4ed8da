#pragma once

#include <array>

#include "core/base/language.h"

namespace zs::ui {

/// The interface's language. Interface sets it.
inline Language tr;

enum class LanguageChoice : std::uint8_t { System, English, Chinese };
/// Has `tr` speak that language. Returns whether it is another than before.
bool chooseLanguage(LanguageChoice choice);
/// For the name of a locale, such as `zh_CN.UTF-8` or `en-GB`.
LanguageChoice languageOfLocale(std::string_view locale);

}  // namespace zs::ui
