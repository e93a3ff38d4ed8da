#include "core/platform/symbols.h"

#include <algorithm>
#include <stdexcept>

#ifndef _MSC_VER  // libiberty is not built for that compiler
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>
#endif

namespace zs {

std::string demangled(std::string_view symbol, [[maybe_unused]] bool withParameters) {
#ifndef _MSC_VER
    if (!mayBeMangled(symbol)) return std::string(symbol);
    // macOS adds an underscore, and ELF a version or `@plt`.
    const std::size_t end = std::min(symbol.find('@'), symbol.size());
    std::string mangled(symbol.substr(0, end).substr(symbol[1] == '_' ? 1 : 0));
    // LLVM adds `$` and the hash of its file to a local function that it makes global.
    constexpr std::size_t kHashDigits = 32;
    if (const std::size_t last = mangled.find_last_not_of("0123456789abcdef");
        mangled[last] == '$' && mangled.size() - last - 1 == kHashDigits)
        mangled.resize(last);
    // A short symbol can stand for a name that doubles with each letter.
    const auto append = [](const char* piece, std::size_t size, void* text) {
        constexpr std::size_t kLongest = 100'000;
        if (static_cast<std::string*>(text)->append(piece, size).size() > kLongest) throw std::length_error("too long");
    };
    // Rust's older symbols are also valid for C++, with a hash at the end.
    for (const auto demangle : {rust_demangle_callback, cplus_demangle_v3_callback}) {
        try {
            std::string text;
            if (demangle(mangled.c_str(), DMGL_ANSI | (withParameters ? DMGL_PARAMS : 0), append, &text) != 0)
                return text.append(symbol.substr(end));
        } catch (const std::length_error&) {
            break;
        }
    }
#endif
    return std::string(symbol);
}

const Binary::Function* Binary::functionAt(std::uint64_t address) const {
    const auto after = std::ranges::upper_bound(functions, address, {}, &Function::address);
    return after != functions.begin() && address - after[-1].address < after[-1].size ? &after[-1] : nullptr;
}

#ifndef __linux__
std::unique_ptr<Binary> Binary::open(const std::filesystem::path& /*path*/, std::string_view /*buildId*/) {
    return nullptr;
}
#endif

}  // namespace zs
