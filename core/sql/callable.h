#pragma once

#include <sqlite3.h>

#include <functional>

#include "core/sql/grid.h"

// Gives SQLite functions that are written in terms of values and grids. They may throw Error.
namespace zs::sql {

class Arguments {
public:
    Arguments(sqlite3_value** values, int count) : raw(values, static_cast<std::size_t>(count)) {}

    [[nodiscard]] std::size_t size() const { return raw.size(); }
    Value operator[](std::size_t index) const;
    [[nodiscard]] bool hasNull() const;
    /// These convert as CAST does.
    [[nodiscard]] std::int64_t integer(std::size_t index) const { return sqlite3_value_int64(raw[index]); }
    [[nodiscard]] std::string_view text(std::size_t index) const;
    /// What another function passed on; an empty one for any other value.
    [[nodiscard]] SharedGrid grid(std::size_t index) const;

    std::span<sqlite3_value*> raw;
};

/// For `count`: any number.
inline constexpr int kAnyCount = -1;

void addFunction(sqlite3* connection, const std::string& name, int count,
                 std::function<void(sqlite3_context*, const Arguments&)> call);
/// NULL if any argument is.
void addValueFunction(sqlite3* connection, const std::string& name, int count,
                      std::function<Value(const Arguments&)> call);
/// Its result can only go to another function, or to the table `__intrinsic_table_ptr`.
void addGridFunction(sqlite3* connection, const std::string& name, int count,
                     std::function<Grid(const Arguments&)> call);
/// An aggregate that collects its arguments as rows, and gives them, or what `finish` makes of them.
void addGridAggregate(sqlite3* connection, const std::string& name, int count, Grid (*finish)(const Grid&) = nullptr);
void bindGrid(sqlite3_stmt* statement, int parameter, SharedGrid grid);

}  // namespace zs::sql
