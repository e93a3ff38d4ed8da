#include "core/sql/language/definition.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <array>

namespace zs::sql {
namespace {

std::vector<Definition::Column> parseColumns(Parser& parser) {
    std::vector<Definition::Column> columns;
    for (const TokenSpan item : parser.list()) {
        Parser own(item);
        const Token& name = own.name("a name");
        columns.push_back({name, own.rest.empty() ? "" : own.rest[0].key() + (item.back().is(".") ? "..." : "")});
    }
    return columns;
}

Definition parsePerfetto(Parser& parser, bool replaces) {
    using enum Definition::Kind;
    constexpr std::array kWords{"table", "view", "function", "macro", "index"};
    const auto word = std::ranges::find_if(kWords, [&](std::string_view each) { return parser.take({each}); });
    if (word == kWords.end()) parser.expected("TABLE, VIEW, FUNCTION, MACRO or INDEX");
    Definition made{static_cast<Definition::Kind>(word - kWords.begin()), parser.name("a name"), replaces};
    if (made.kind == Function || made.kind == Macro) {
        made.parameters = parseColumns(parser);
        parser.require("returns");
        if (made.kind == Function && parser.take({"table"})) made.columns = parseColumns(parser);
        else parser.name("a type");
        if (!parser.rest.empty() && parser.rest[0].is("(")) parser.list();  // JOINID(slice.id)
        made.delegates = made.kind == Function && parser.take({"delegates", "to"});
    } else if (!parser.rest.empty() && parser.rest[0].is("(")) {
        made.columns = parseColumns(parser);
    }
    if (!made.delegates) parser.require(made.kind == Index ? "on" : "as");
    if (parser.rest.empty()) parser.expected("more");
    made.body.assign(parser.rest.begin(), parser.rest.end());
    return made;
}

bool isKeyword(const Token& token) {
    return token.kind == Token::Kind::Word &&
           sqlite3_keyword_check(token.text.data(), static_cast<int>(token.text.size())) != 0;
}

}  // namespace

std::optional<std::vector<Token>> textsOfCall(TokenSpan statement, std::string_view function) {
    Parser parser(statement);
    if (!parser.take({"select", function}) || parser.rest.empty() || !parser.rest[0].is("(")) return std::nullopt;
    std::vector<Token> texts;
    for (const TokenSpan argument : parser.list()) {
        if (argument.size() != 1 || argument[0].kind == Token::Kind::Word) return std::nullopt;
        texts.push_back(argument[0]);
    }
    return parser.rest.empty() && !texts.empty() ? std::optional(texts) : std::nullopt;
}

std::optional<Definition> parseDefinition(TokenSpan statement) {
    for (const auto& [function, result] : {std::pair("create_function", "{}"), {"create_view_function", "TABLE({})"}}) {
        if (const auto texts = textsOfCall(statement, function); texts && texts->size() == 3)
            return parseDefinition(
                tokensOf(fmt::format("CREATE OR REPLACE PERFETTO FUNCTION {} RETURNS {} AS {}", (*texts)[0].value(),
                                     fmt::format(fmt::runtime(result), (*texts)[1].value()), (*texts)[2].value()),
                         (*texts)[2].origin));
    }
    Parser parser(statement);
    if (!parser.take({"create"})) return std::nullopt;
    const bool replaces = parser.take({"or", "replace"});
    if (parser.take({"perfetto"})) return parsePerfetto(parser, replaces);
    if (!parser.take({"table"}) && !parser.take({"view"}) && !parser.take({"virtual", "table"})) return std::nullopt;
    parser.take({"if", "not", "exists"});
    if (parser.rest.empty()) return std::nullopt;
    return Definition{.name = parser.rest[0], .body = {statement.begin(), statement.end()}};
}

bool asksForKindOfTrack(TokenSpan statement) {
    for (auto token = statement.begin(); token != statement.end(); ++token) {
        if (!token->is("type")) continue;
        const auto text = std::find_if(token + 1, statement.end(), [](const Token& next) {
            return !std::ranges::any_of(std::array{"=", "!", "<", ">", "(", "in", "not", "is", "glob", "like"},
                                        [&](const char* word) { return next.is(word); });
        });
        if (text != token + 1 && text != statement.end() &&
            (text->kind == Token::Kind::String || text->text[0] == '"') &&
            text->value().find("track") == std::string::npos)
            return true;
    }
    return false;
}

Tokens translated(TokenSpan statement, std::span<const std::string_view> twinned) {
    Tokens out;
    std::vector<bool> isInFrom{false};  // for each open parenthesis
    for (std::size_t index = 0; index < statement.size(); ++index) {
        const Token& token = statement[index];
        const bool startsTable =
            isInFrom.back() && (out.back().is("from") || out.back().is("join") || out.back().is(","));
        out.push_back(token);
        if (token.is("_auto_id")) out.back().text = "rowid";
        if (token.is("(")) isInFrom.push_back(false);
        if (token.is(")") && isInFrom.size() > 1) isInFrom.pop_back();
        if (token.is("from") || token.is("select") || token.is("where") || token.is("by"))
            isInFrom.back() = token.is("from");
        if (!startsTable || std::ranges::find(twinned, token.key()) == twinned.end()) continue;
        // A WITH clause may have taken the name.
        const std::string key = token.key();
        if (!std::ranges::search(statement, std::array<std::string_view, 3>{key, "as", "("}, &Token::is).empty())
            continue;
        const Token* const next = index + 1 < statement.size() ? &statement[index + 1] : nullptr;
        const bool hasAlias = next != nullptr && (next->is("as") || (next->isName() && !isKeyword(*next)));
        out.back().text = fmt::format("{}{}{}", kTwin, token.key(), hasAlias ? "" : " AS " + token.text);
    }
    return out;
}

}  // namespace zs::sql
