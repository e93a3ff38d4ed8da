#include "core/sql/language/tokens.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"

namespace zs::sql {
namespace {

bool isInWord(char c) { return absl::ascii_isalnum(static_cast<unsigned char>(c)) || c == '_' || (c & 0x80) != 0; }

/// A trigger has statements of its own, up to its END.
bool isInsideTrigger(TokenSpan tokens) {
    return tokens.size() > 3 && tokens[0].is("create") && (tokens[1].is("trigger") || tokens[2].is("trigger")) &&
           !(tokens.back().is("end") && tokens[tokens.size() - 2].is(";"));
}

}  // namespace

bool Token::is(std::string_view wanted) const {
    return std::ranges::equal(text, wanted, {},
                              [](char c) { return absl::ascii_tolower(static_cast<unsigned char>(c)); });
}

std::string Token::value() const {
    if (kind == Kind::Word || kind >= Kind::Number || text.size() < 2) return text;
    return absl::StrReplaceAll(text.substr(1, text.size() - 2), {{std::string(2, text[0]), text.substr(0, 1)}});
}

std::string Token::key() const { return absl::AsciiStrToLower(value()); }

void Tokenizer::skipBlank() {
    const auto skipPast = [&](std::string_view end) {
        at_ = std::min(script_.find(end, at_ + 2), script_.size() - end.size()) + end.size();
    };
    for (std::string_view rest; !(rest = script_.substr(at_)).empty();) {
        if (absl::ascii_isspace(static_cast<unsigned char>(rest[0]))) ++at_;
        else if (rest.starts_with(kByteOrderMark)) at_ += kByteOrderMark.size();
        else if (rest.starts_with("--")) skipPast("\n");
        else if (rest.starts_with("/*")) skipPast("*/");
        else return;
    }
}

void Tokenizer::skipQuoted(char closer) {
    do {
        at_ = std::min(script_.find(closer, at_ + 1), script_.size() - 1) + 1;
    } while (closer != ']' && at_ < script_.size() && script_[at_] == closer);
}

bool Tokenizer::next(Token& token) {
    using enum Token::Kind;
    const std::size_t blank = at_;
    skipBlank();
    if (at_ == script_.size()) return false;
    const std::size_t start = at_;
    const char first = script_[at_];
    const Token::Kind kind = first == '\''                                            ? String
                             : first == '"' || first == '`' || first == '['           ? QuotedName
                             : first == '$'                                           ? Variable
                             : absl::ascii_isdigit(static_cast<unsigned char>(first)) ? Number
                             : isInWord(first)                                        ? Word
                                                                                      : Mark;
    if (kind == String || kind == QuotedName) skipQuoted(first == '[' ? ']' : first);
    else ++at_;
    while ((kind == Word || kind == Variable || kind == Number) && at_ < script_.size() && isInWord(script_[at_]))
        ++at_;
    token = {kind, std::string(script_.substr(start, at_ - start)), std::string(script_.substr(blank, start - blank)),
             start};
    return true;
}

Tokens Tokenizer::nextStatement() {
    Tokens tokens;
    for (Token token; next(token);) {
        if (!token.is(";") || isInsideTrigger(tokens)) tokens.push_back(token);
        else if (!tokens.empty()) break;
    }
    return tokens;
}

Tokens tokensOf(std::string_view text, std::size_t origin) {
    Tokens tokens = Tokenizer(text).nextStatement();
    for (Token& token : tokens) token.origin = origin;
    return tokens;
}

std::string render(TokenSpan tokens) {
    std::string text;
    for (const Token& token : tokens) text.append(text.empty() ? "" : token.before).append(token.text);
    return text;
}

const Token& tokenAt(TokenSpan tokens, std::size_t offset) {
    std::size_t end = 0;
    for (const Token& token : tokens) {
        end += (end == 0 ? 0 : token.before.size()) + token.text.size();
        if (offset < end) return token;
    }
    return tokens.back();
}

void append(Tokens& to, TokenSpan more) {
    if (more.empty()) return;
    // Without a space, two tokens could read as one, and two minus signs as a comment.
    const auto first = to.insert(to.end(), more.begin(), more.end());
    if (first->before.empty()) first->before = " ";
}

std::string quotedText(std::string_view text) {
    return '\'' + absl::StrReplaceAll(std::string(text), {{"'", "''"}}) + '\'';
}

bool Parser::take(std::initializer_list<std::string_view> words) {
    if (words.size() > rest.size() || !std::ranges::equal(rest.first(words.size()), words, &Token::is)) return false;
    rest = rest.subspan(words.size());
    return true;
}

void Parser::require(std::string_view word) {
    if (!take({word})) expected(absl::AsciiStrToUpper(std::string(word)));
}

const Token& Parser::name(std::string_view what) {
    if (rest.empty() || !rest[0].isName()) expected(what);
    return std::exchange(rest, rest.subspan(1))[0];
}

std::vector<TokenSpan> Parser::list() {
    require("(");
    std::vector<TokenSpan> items;
    for (std::size_t count = 0, depth = 0; count < rest.size();) {
        const Token& token = rest[count];
        if (depth > 0 || !(token.is(",") || token.is(")"))) {
            depth = depth + (token.is("(") ? 1 : 0) - (token.is(")") ? 1 : 0);
            ++count;
            continue;
        }
        if (count > 0) items.push_back(rest.first(count));
        rest = rest.subspan(std::exchange(count, 0) + 1);
        if (token.is(")")) return items;
    }
    rest = {};
    expected("a closing parenthesis");
}

void Parser::expected(std::string_view what) const {
    throw QueryError(fmt::format("syntax error: expected {}", what), rest.empty() ? end_ : rest[0].origin);
}

ScriptPlace placeIn(std::string_view script, std::size_t offset) {
    const std::string_view before = script.substr(0, offset);
    const std::string_view after = script.substr(before.size());
    return {static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1, before.substr(before.rfind('\n') + 1),
            after.substr(0, after.find_first_of("\r\n"))};
}

}  // namespace zs::sql
