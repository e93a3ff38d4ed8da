#pragma once

#include <sqlite3.h>

#include <string>
#include <vector>

namespace zs::sql {

/// Whether it is one of the tables that Perfetto does not have. A script may use such a name for a table of its own,
/// which is then a temporary one that hides ours.
bool isAddedTable(const std::string& name);

/// Keeps statements from the trace's own tables, from files and from extensions.
struct Guard {
    /// It must outlive the connection.
    void install(sqlite3* connection);

    std::vector<std::string> builtIn;
    std::string refusal;  ///< Why it last refused.
};

}  // namespace zs::sql
