#pragma once

#include <map>

#include "core/sql/callable.h"
#include "core/sql/connection.h"
#include "core/sql/language/definition.h"

namespace zs::sql {

/// The functions that are written in SQL. It must go before its connection does.
class UserFunctions {
public:
    explicit UserFunctions(Connection& connection) : connection_(connection) {}

    /// With `checks`, a fault in its body is found now, and not when it is called.
    void define(const Definition& definition, bool checks);
    /// Has it keep its results, which a recursive one may need.
    void memoize(const Token& name);

private:
    struct Function {
        Definition definition;
        std::vector<Statement> idle;  // a recursive call needs one more
        std::optional<std::map<std::vector<Value>, Value>> results;
    };

    /// Calls `take` with the statement, bound to the arguments.
    void run(Function& function, const Arguments& arguments, const std::function<void(sqlite3_stmt*)>& take);
    void callScalar(Function& function, sqlite3_context* context, const Arguments& arguments);
    SharedGrid callTable(Function& function, const Arguments& arguments);

    Connection& connection_;
    std::map<std::pair<std::string, int>, Function> functions_;  // by name and count; kTable for a table's
    int depth_ = 0;
};

}  // namespace zs::sql
