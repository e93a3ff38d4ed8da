#pragma once

#include <sqlite3.h>

#include <functional>

#include "core/sql/table.h"

namespace zs::sql {

/// What the statement that is running shares with its tables.
struct Running {
    std::stop_token stop;
    std::uint64_t serial = 0;
};

/// Makes the table of `CREATE VIRTUAL TABLE name USING module(arguments)`. It may throw Error.
using TableFactory =
    std::function<std::shared_ptr<Table>(std::string_view name, std::span<const char* const> arguments)>;

/// Lets SQLite plan and run queries over Tables. `running` must outlive the connection.
void addModule(sqlite3* connection, const char* name, const Running& running, TableFactory factory);

}  // namespace zs::sql
