#pragma once

#include <sqlite3.h>

#include <string>
#include <vector>

namespace zs::sql {

/// Keeps statements from the trace's own tables, from files and from extensions.
struct Guard {
    /// It must outlive the connection.
    void install(sqlite3* connection);

    std::vector<std::string> builtIn;
    std::string refusal;  ///< Why it last refused.
};

}  // namespace zs::sql
