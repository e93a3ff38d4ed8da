#include "core/formats/perfetto/layout.h"

#include <fmt/core.h>

#include "core/base/numbers.h"
#include "core/base/text.h"

namespace zs::perfetto {

Layout::Layout(std::string_view words) {
    for (std::uint32_t number = 1; !words.empty();) {
        const std::string_view word = takeUntil(words, ' ');
        if (const auto given = parseWhole<std::uint32_t>(word)) number = *given;
        else words_[number++] = word;
    }
}

std::vector<Arg> Layout::read(Context& context, std::string_view message, bool onlyNamed) const {
    std::vector<Arg> args;
    std::size_t listed = 0;
    forEachField(message, [&](const Field& field) {
        const auto found = words_.find(field.id);
        if (found == words_.end() && onlyNamed) return;
        const std::string unnamed = found == words_.end() ? fmt::format("field_{}", field.id) : "";
        std::string_view name = found == words_.end() ? unnamed : found->second;
        const char mark = name.find_first_of("-*@.:") == 0 ? std::exchange(name, name.substr(1))[0] : '\0';
        if (mark == '*')
            return forEachVarint(field, [&](std::uint64_t item) {
                args.push_back({context.intern(fmt::format("{}[{}]", name, listed++)), ArgValue::ofUnsigned(item)});
            });
        const auto& symbols = context.sequence->strings;
        const auto symbol = mark == '@' ? symbols.find({Interned::KernelSymbol, field.number}) : symbols.end();
        args.push_back({context.intern(name),
                        field.isBytes             ? ArgValue::ofText(context.intern(field.bytes))
                        : symbol != symbols.end() ? ArgValue::ofText(symbol->second)
                        : mark == '-'             ? ArgValue::ofInt(field.integer())
                        : mark == '.' ? ArgValue::ofReal(std::bit_cast<float>(static_cast<std::uint32_t>(field.number)))
                        : mark == ':' ? ArgValue::ofReal(field.real())
                                      : ArgValue::ofUnsigned(field.number)});
    });
    return args;
}

}  // namespace zs::perfetto
