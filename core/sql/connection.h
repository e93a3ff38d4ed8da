#pragma once

#include "core/sql/guard.h"
#include "core/sql/language/tokens.h"
#include "core/sql/module.h"
#include "core/sql/sqlite_values.h"

namespace zs::sql {

/// An SQLite database in memory, whose failures are exceptions: QueryError, Cancelled or std::bad_alloc.
class Connection {
public:
    Connection();

    [[nodiscard]] sqlite3* handle() const { return handle_.get(); }
    /// There must be some tokens.
    Statement prepare(TokenSpan tokens);
    /// Whether it has come to a row. `origin` is where to blame a failure.
    bool step(sqlite3_stmt* statement, std::size_t origin = 0);
    void execute(TokenSpan tokens);

    Running running;
    Guard guard;

private:
    [[nodiscard]] std::string failure() const;

    // Functions keep statements, so it closes when the last of those is gone.
    std::unique_ptr<sqlite3, decltype(&sqlite3_close_v2)> handle_{nullptr, sqlite3_close_v2};
};

std::vector<std::string> columnsOf(sqlite3_stmt* statement);

}  // namespace zs::sql
