#pragma once

#include <optional>
#include <string>

namespace zs::sql {

/// Where the next statement starts, past any white space, comments and semicolons.
std::size_t skipBlank(std::string_view script, std::size_t from);

struct Translated {
    std::string first;  ///< A statement to run before it.
    std::optional<std::size_t> end;  ///< Set if nothing is left to run of it.
};

/// Turns the PerfettoSQL statement at `start` into SQLite's, by blanking words, so that every offset still holds.
/// Throws QueryError for what has no counterpart.
Translated translate(std::string& script, std::size_t start);

}  // namespace zs::sql
