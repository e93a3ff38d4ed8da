#pragma once

#include "core/sql/callable.h"

namespace zs::sql {

/// What is called as `SELECT … FROM name(arguments)`.
struct TableFunction {
    std::vector<std::string> columns;
    std::size_t parameters = 0;
    std::function<SharedGrid(const Arguments&)> call;
};

/// It replaces any other of that name.
void addTableFunction(sqlite3* connection, const std::string& name, TableFunction function);

}  // namespace zs::sql
