#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace zs {

struct TextQuery {
    std::string text;
    bool matchCase = false;
    bool regex = false;
    bool operator==(const TextQuery&) const = default;
};

/// Finds a substring or a regular expression, in time linear in the text.
class TextMatcher {
public:
    /// Throws Error if the expression is not valid.
    explicit TextMatcher(const TextQuery& query);
    bool operator()(std::string_view text) const;

private:
    std::shared_ptr<const re2::RE2> pattern_;
};

/// Words that must all occur, and `-words` that must not, in any case. Quotes keep a phrase together.
class WordFilter {
public:
    explicit WordFilter(std::string_view filter);
    [[nodiscard]] bool empty() const { return wanted_.empty() && unwanted_.empty(); }
    bool operator()(std::string_view text) const;

private:
    std::vector<TextMatcher> wanted_;
    std::vector<TextMatcher> unwanted_;
};

}  // namespace zs
