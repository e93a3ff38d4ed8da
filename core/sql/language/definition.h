#pragma once

#include <array>
#include <optional>

#include "core/sql/language/tokens.h"

namespace zs::sql {

/// A statement that makes something with a name.
struct Definition {
    enum class Kind : std::uint8_t { Table, View, Function, Macro, Index, Plain };
    struct Column {
        Token name;
        std::string type;  ///< In lower case; it ends in dots for any number of arguments.
    };

    Kind kind = Kind::Plain;  ///< Plain is SQLite's own CREATE of a table or a view.
    Token name;
    bool replaces = false;
    std::vector<Column> parameters;
    std::vector<Column> columns;  ///< A function has some if it returns a table.
    Tokens body;  ///< For Plain the whole statement, and for an index from its table's name on.
    bool delegates = false;  ///< A function's body is the name of another.
};

/// Nothing for any other statement. The calls of `create_function` and `create_view_function`, which came before
/// CREATE PERFETTO FUNCTION, count as that.
std::optional<Definition> parseDefinition(TokenSpan statement);
/// The texts of `SELECT function('text', …)`; nothing for any other statement.
std::optional<std::vector<Token>> textsOfCall(TokenSpan statement, std::string_view function);

inline constexpr std::array<std::string_view, 10> kTrackTables{
    "track",         "thread_track",         "process_track",         "cpu_track",         "gpu_track",
    "counter_track", "thread_counter_track", "process_counter_track", "cpu_counter_track", "gpu_counter_track"};
/// A table's twin has this before its name, and is as in today's Perfetto: a track's `type` is its kind, and a view of
/// slices has no columns of ours.
inline constexpr std::string_view kTwin = "_twin_";
/// Whether it compares a `type` with a text that is no table's name.
bool asksForKindOfTrack(TokenSpan statement);
/// In SQLite's words, and with their twins for the tables that are `twinned`.
Tokens translated(TokenSpan statement, std::span<const std::string_view> twinned);

}  // namespace zs::sql
