#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include "core/model/trace.h"
#include "core/sql/query_error.h"
#include "core/sql/value.h"

namespace zs::sql {

/// The rows of a statement, as it runs.
struct Rows {
    std::vector<std::string> columns;
    std::string_view statement;
    bool isReadOnly = true;  ///< Running it again would change nothing.
    /// Fills in the next row, or returns false. Throws QueryError or Cancelled.
    std::function<bool(std::vector<Value>&)> next;
};

struct TableSchema {
    std::string name;
    std::vector<std::pair<std::string, std::string>> columns;  ///< Name and type.
};

/// SQL over a trace, which must outlive it. The user's own tables and views last as long as it does, in memory.
/// No statement can change the trace or touch a file. One thread at a time may use it.
class Database {
public:
    /// With folders of modules, such as Perfetto's standard library, ids follow time as that expects.
    explicit Database(const Trace& trace, const std::vector<std::filesystem::path>& modules = {});
    ~Database();

    /// Runs each statement in turn, and calls `take` for each that has columns. Throws QueryError or Cancelled.
    void run(std::string_view script, const std::function<void(const Rows&)>& take, const std::stop_token& stop = {});
    /// The statements that have changed it, which bring another to the same state.
    [[nodiscard]] const std::vector<std::string>& changes() const { return changes_; }
    /// The number that SliceIds has for a slice's id, and -1 if there is no such slice.
    std::int64_t sliceNumber(std::int64_t id);
    /// By name.
    std::vector<TableSchema> schema();

private:
    struct Engine;
    /// `start` follows the statement that is running.
    void runFrom(std::string_view script, std::size_t& start, const std::function<void(const Rows&)>& take);

    std::unique_ptr<Engine> engine_;
    std::vector<std::string> changes_;
};

/// Whether `script` ends with a semicolon that ends a statement.
bool isComplete(const std::string& script);

}  // namespace zs::sql
