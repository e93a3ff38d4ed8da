#include "core/analysis/text_match.h"

#include <re2/re2.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace zs {

TextMatcher::TextMatcher(const TextQuery& query) {
    RE2::Options options;
    options.set_literal(!query.regex);
    options.set_case_sensitive(query.matchCase);
    options.set_log_errors(false);
    pattern_ = std::make_shared<const RE2>(query.text, options);
    if (!pattern_->ok()) throw Error("invalid search pattern: " + pattern_->error());
}

bool TextMatcher::operator()(std::string_view text) const {
    return RE2::PartialMatch(re2::StringPiece(text.data(), text.size()), *pattern_);
}

WordFilter::WordFilter(std::string_view filter) {
    while (!filter.empty()) {
        const bool excluded = filter.starts_with('-');
        if (excluded) filter.remove_prefix(1);
        const bool quoted = filter.starts_with('"');
        if (quoted) filter.remove_prefix(1);
        const std::string_view word = takeUntil(filter, quoted ? '"' : ' ');
        if (!word.empty()) (excluded ? unwanted_ : wanted_).emplace_back(TextQuery{.text = std::string(word)});
    }
}

bool WordFilter::operator()(std::string_view text) const {
    const auto occurs = [&](const TextMatcher& matcher) { return matcher(text); };
    return std::ranges::all_of(wanted_, occurs) && std::ranges::none_of(unwanted_, occurs);
}

}  // namespace zs
