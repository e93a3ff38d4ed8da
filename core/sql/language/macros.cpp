#include "core/sql/language/macros.h"

#include <fmt/core.h>

#include <algorithm>

namespace zs::sql {
namespace {

constexpr int kDeepest = 100;
constexpr std::size_t kMostMade = 2'000'000;

}  // namespace

void Macros::define(const Token& name, Macro macro, bool replaces) {
    if (!replaces && macros_.contains(name.text))
        throw QueryError(fmt::format("the macro {} already exists; use CREATE OR REPLACE", name.text), name.origin);
    macros_[name.text] = std::move(macro);
}

Tokens Macros::expand(TokenSpan tokens) {
    made_ = 0;
    Tokens out;
    expand(tokens, 0, out);
    return out;
}

void Macros::expand(TokenSpan tokens, int depth, Tokens& out) {
    while (!tokens.empty()) {
        const Token& first = tokens[0];
        if (first.kind != Token::Kind::Word || tokens.size() < 3 || !tokens[1].is("!") || !tokens[2].is("(")) {
            out.push_back(first);
            tokens = tokens.subspan(1);
            continue;
        }
        if (depth > kDeepest) throw QueryError(fmt::format("macros nest over {} deep", kDeepest), first.origin);
        Parser parser(tokens.subspan(2));
        std::vector<Tokens> arguments;
        for (const TokenSpan argument : parser.list()) expand(argument, depth + 1, arguments.emplace_back());
        append(out, call(first, arguments, depth + 1));
        tokens = parser.rest;
    }
}

Tokens Macros::call(const Token& name, std::span<const Tokens> arguments, int depth) {
    if (std::optional<Tokens> made = callIntrinsic(name, arguments, depth)) return *std::move(made);
    const auto found = macros_.find(name.text);
    if (found == macros_.end()) throw QueryError("no such macro: " + name.text, name.origin);
    const auto& [parameters, body] = found->second;
    if (arguments.size() != parameters.size())
        throw QueryError(
            fmt::format("the macro {} takes {} arguments, not {}", name.text, parameters.size(), arguments.size()),
            name.origin);
    Tokens filled;
    for (const Token& token : body) {
        const auto parameter = token.kind == Token::Kind::Variable ? std::ranges::find(parameters, token.text.substr(1))
                                                                   : parameters.end();
        if (parameter == parameters.end()) {
            filled.push_back({token.kind, token.text, token.before, name.origin, found->first});
        } else {
            const Tokens& argument = arguments[static_cast<std::size_t>(parameter - parameters.begin())];
            made_ += argument.size();
            append(filled, argument);
        }
        if (++made_ > kMostMade)
            throw QueryError(fmt::format("macros make over {} words of one statement", kMostMade), name.origin);
    }
    Tokens out;
    expand(filled, depth, out);
    return out;
}

std::optional<Tokens> Macros::callIntrinsic(const Token& name, std::span<const Tokens> arguments, int depth) {
    if (name.text.starts_with("__intrinsic_stringify") && arguments.size() == 1)
        return Tokens{{Token::Kind::Code, quotedText(render(arguments[0])), " ", name.origin}};
    if (!name.text.starts_with("__intrinsic_token_apply") || arguments.size() < 2 || arguments[0].size() != 1)
        return std::nullopt;
    // Calls a macro with the first item of each list, then with the second, and so on.
    std::vector<std::vector<TokenSpan>> lists;
    for (const Tokens& list : arguments.subspan(1))
        lists.push_back(list.empty() ? std::vector<TokenSpan>() : Parser(list).list());
    const Tokens joint = tokensOf(name.text.find("_and") != std::string::npos ? "AND" : ",", name.origin);
    Tokens out;
    for (std::size_t index = 0; index < std::ranges::min(lists, {}, &std::vector<TokenSpan>::size).size(); ++index) {
        std::vector<Tokens> items;
        items.reserve(lists.size());
        for (const std::vector<TokenSpan>& list : lists) items.emplace_back(list[index].begin(), list[index].end());
        if (index > 0 || name.text.ends_with("_prefix")) append(out, joint);
        append(out, call(arguments[0][0], items, depth + 1));
    }
    return out;
}

}  // namespace zs::sql
