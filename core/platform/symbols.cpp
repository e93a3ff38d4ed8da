#include "core/platform/symbols.h"

#ifndef _MSC_VER
#include <cxxabi.h>
#endif

#include <cstdlib>
#include <memory>

namespace zs {

std::string demangled(std::string_view symbol) {
    std::string text(symbol);
#ifndef _MSC_VER  // its library knows only its own kind of symbol
    if (!symbol.starts_with("_Z")) return text;
    const auto release = [](char* memory) { std::free(memory); };
    const std::unique_ptr<char, decltype(release)> plain(abi::__cxa_demangle(text.c_str(), nullptr, nullptr, nullptr));
    if (plain) text = plain.get();
#endif
    return text;
}

}  // namespace zs
