#pragma once

#include <sqlite3.h>

#include <string>

namespace zs::sql {

/// Keeps statements from the trace's main tables, from files and from extensions.
struct Guard {
    /// It must outlive the connection.
    void install(sqlite3* connection);
    /// Any other table of ours gives way to a script's own of that name, so that a new one breaks no script.
    static bool protects(const std::string& table);

    std::string refusal;  ///< Why it last refused.
};

}  // namespace zs::sql
