#include "core/sql/guard.h"

#include <algorithm>
#include <array>

#include "core/io/sqlite_heap.h"

namespace zs::sql {
namespace {

template <class Names>
bool among(const Names& names, const char* name) {
    return name != nullptr && std::ranges::any_of(names, [&](std::string_view each) {
               return sqlite3_stricmp(std::string(each).c_str(), name) == 0;
           });
}

/// Empty if the action is allowed.
std::string refusalOf(int action, const char* first, const char* second) {
    constexpr std::array kPragmas{"table_info", "table_xinfo",   "table_list",  "index_list",
                                  "index_info", "function_list", "module_list", "case_sensitive_like"};
    constexpr std::array kFunctions{"load_extension", "fts3_tokenizer"};
    const auto protect = [&](const char* table) {
        return table != nullptr && Guard::protects(table)
                   ? std::string(table) + " is part of the trace, which a query cannot change"
                   : "";
    };
    switch (action) {
        case SQLITE_ATTACH:
        case SQLITE_DETACH: return "a query cannot attach or write files";
        case SQLITE_PRAGMA: return among(kPragmas, first) ? "" : "only a PRAGMA that describes tables is allowed";
        case SQLITE_FUNCTION: return among(kFunctions, second) ? "a query cannot load extensions" : "";
        case SQLITE_DROP_TABLE:
        case SQLITE_DROP_VIEW:
        case SQLITE_DROP_VTABLE:
        case SQLITE_CREATE_TEMP_TABLE:
        case SQLITE_CREATE_TEMP_VIEW:
        case SQLITE_INSERT:
        case SQLITE_UPDATE:
        case SQLITE_DELETE: return protect(first);
        case SQLITE_ALTER_TABLE:
        case SQLITE_CREATE_TRIGGER:
        case SQLITE_CREATE_TEMP_TRIGGER: return protect(second);
        default: return "";
    }
}

}  // namespace

bool Guard::protects(const std::string& table) {
    return among(std::array{"slice",
                            "slices",
                            "thread_slice",
                            "process_slice",
                            "thread_or_process_slice",
                            "ancestor_slice",
                            "descendant_slice",
                            "args",
                            "flow",
                            "track",
                            "thread_track",
                            "process_track",
                            "counter_track",
                            "thread_counter_track",
                            "process_counter_track",
                            "cpu_counter_track",
                            "counter",
                            "counters",
                            "thread",
                            "process",
                            "sched",
                            "sched_slice",
                            "thread_state",
                            "android_logs",
                            "expected_frame_timeline_slice",
                            "actual_frame_timeline_slice",
                            "trace_bounds",
                            "stats"},
                 table.c_str());
}

void Guard::install(sqlite3* connection) {
    sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, nullptr);
    sqlite3_limit(connection, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_set_authorizer(
        connection,
        [](void* self, int action, const char* first, const char* second, const char*, const char*) noexcept {
            Guard& guard = *static_cast<Guard*>(self);
            try {
                std::string reason = refusalOf(action, first, second);
                if (reason.empty()) return SQLITE_OK;
                guard.refusal = std::move(reason);
            } catch (const std::bad_alloc&) {
                heapRanOut = true;
            }
            return SQLITE_DENY;
        },
        this);
}

}  // namespace zs::sql
