#include "core/formats/perfetto/layout.h"

#include <fmt/core.h>

#include "core/base/numbers.h"
#include "core/base/text.h"

namespace zs::perfetto {

Layout::Layout(std::string_view words) {
    for (std::uint32_t number = 1; !words.empty();) {
        const std::string_view word = takeUntil(words, ' ');
        if (const auto given = parseWhole<std::uint32_t>(word)) number = *given;
        else name(number++, word);
    }
}

void Layout::name(std::uint32_t number, std::string_view word) {
    const bool hasMark = word.find_first_of("-*@.:") == 0;
    words_[number] = {hasMark ? word[0] : '\0', std::string(word.substr(hasMark ? 1 : 0))};
}

void Layout::bindTo(Context& context) {
    for (auto& entry : words_) entry.second.key = context.intern(entry.second.name);
}

std::vector<Arg> Layout::read(Context& context, std::string_view message, bool onlyNamed) const {
    std::vector<Arg> args;
    args.reserve(words_.size());
    std::size_t listed = 0;
    forEachField(message, [&](const Field& field) {
        const auto found = words_.find(field.id);
        if (found == words_.end() && onlyNamed) return;
        if (found == words_.end())
            return args.push_back(
                {context.intern(fmt::format("field_{}", field.id)),
                 field.isBytes ? ArgValue::ofText(context.intern(field.bytes)) : ArgValue::ofUnsigned(field.number)});
        const Word& word = found->second;
        const char mark = word.mark;
        if (mark == '*')
            return forEachVarint(field, [&](std::uint64_t item) {
                args.push_back(
                    {context.intern(fmt::format("{}[{}]", word.name, listed++)), ArgValue::ofUnsigned(item)});
            });
        const StringId* const symbol =
            mark == '@' ? context.sequence->strings.find(Interned::KernelSymbol, field.number) : nullptr;
        args.push_back({word.key ? *word.key : context.intern(word.name),
                        field.isBytes       ? ArgValue::ofText(context.intern(field.bytes))
                        : symbol != nullptr ? ArgValue::ofText(*symbol)
                        : mark == '-'       ? ArgValue::ofInt(field.integer())
                        : mark == '.' ? ArgValue::ofReal(std::bit_cast<float>(static_cast<std::uint32_t>(field.number)))
                        : mark == ':' ? ArgValue::ofReal(field.real())
                                      : ArgValue::ofUnsigned(field.number)});
    });
    return args;
}

}  // namespace zs::perfetto
