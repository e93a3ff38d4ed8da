#pragma once

#include <span>
#include <vector>

#include "core/sql/query_error.h"

namespace zs::sql {

struct Token {
    enum class Kind : std::uint8_t {
        Word,
        QuotedName,
        String,
        Code,  ///< A string that a macro made of SQL.
        Number,
        Variable,  ///< `$name`
        Mark,
    };

    /// Whether it is that mark, or that word in any case.
    [[nodiscard]] bool is(std::string_view wanted) const;
    /// Without any quotes.
    [[nodiscard]] std::string value() const;
    /// The same in lower case, as SQL compares names.
    [[nodiscard]] std::string key() const;
    [[nodiscard]] bool isName() const { return kind <= Kind::QuotedName; }

    Kind kind = Kind::Mark;
    std::string text;
    std::string before;  ///< The space and the comments. SQLite names a result's column by its text as it was written.
    std::size_t origin = 0;  ///< Its offset in the script, or that of the macro's call that it came from.
    std::string_view macro;  ///< Whose body it came from.
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

/// Cuts a script into statements. What is not SQL becomes marks, for SQLite to refuse.
class Tokenizer {
public:
    explicit Tokenizer(std::string_view script) : script_(script) {}

    /// Without its semicolon; empty at the end.
    Tokens nextStatement();
    [[nodiscard]] std::size_t offset() const { return at_; }

private:
    bool next(Token& token);
    void skipBlank();
    void skipQuoted(char closer);

    std::string_view script_;
    std::size_t at_ = 0;
};

/// Of one statement's text that stands for something at `origin`.
Tokens tokensOf(std::string_view text, std::size_t origin);
std::string render(TokenSpan tokens);
/// The one that render() put at that offset.
const Token& tokenAt(TokenSpan tokens, std::size_t offset);
void append(Tokens& to, TokenSpan more);
std::string quotedText(std::string_view text);

/// Reads a statement from its start. What it requires and does not find is a QueryError.
class Parser {
public:
    /// There must be some.
    explicit Parser(TokenSpan tokens) : rest(tokens), end_(tokens.back().origin + tokens.back().text.size()) {}

    /// Takes these words or marks if they all come next.
    bool take(std::initializer_list<std::string_view> words);
    void require(std::string_view word);
    const Token& name(std::string_view what);
    /// What is between the next parentheses, cut at its own commas.
    std::vector<TokenSpan> list();
    [[noreturn]] void expected(std::string_view what) const;

    TokenSpan rest;

private:
    std::size_t end_;
};

}  // namespace zs::sql
