#pragma once

#include <map>
#include <optional>

#include "core/sql/language/tokens.h"

namespace zs::sql {

/// `name!(a, b)` stands for a macro's body, with those tokens in the place of its `$parameters`.
class Macros {
public:
    struct Macro {
        std::vector<std::string> parameters;
        Tokens body;
    };

    void define(const Token& name, Macro macro, bool replaces);
    Tokens expand(TokenSpan tokens);

private:
    void expand(TokenSpan tokens, int depth, Tokens& out);
    Tokens call(const Token& name, std::span<const Tokens> arguments, int depth);
    /// The macros that Perfetto has built in, from which its library makes lists of columns.
    std::optional<Tokens> callIntrinsic(const Token& name, std::span<const Tokens> arguments, int depth);

    std::map<std::string, Macro> macros_;
    std::size_t made_ = 0;  // tokens, for this statement
};

}  // namespace zs::sql
