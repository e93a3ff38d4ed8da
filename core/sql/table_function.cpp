#include "core/sql/table_function.h"

#include <fmt/core.h>

#include <bitset>

#include "core/sql/callback.h"
#include "core/sql/sqlite_values.h"

namespace zs::sql {
namespace function_module {

struct Callee : sqlite3_vtab {
    explicit Callee(TableFunction own) : sqlite3_vtab{}, function(std::move(own)) {}
    TableFunction function;
};

struct Pass : sqlite3_vtab_cursor {
    Pass() : sqlite3_vtab_cursor{} {}
    [[nodiscard]] std::size_t row() const { return listed ? (*listed)[index] : index; }
    [[nodiscard]] std::size_t columnOf(std::size_t asked) const {
        return rows->shown.empty() ? asked : asked < rows->shown.size() ? rows->shown[asked] : SIZE_MAX;
    }

    std::vector<std::pair<Value, std::uint64_t>> arguments;  // a join may repeat a call for each row of another table
    SharedGrid rows;
    std::optional<std::span<const std::size_t>> listed;
    std::size_t index = 0;
};

Pass& passOf(sqlite3_vtab_cursor* cursor) { return *static_cast<Pass*>(cursor); }
const TableFunction& functionOf(sqlite3_vtab* table) { return static_cast<Callee*>(table)->function; }

int connect(sqlite3* connection, void* data, int, const char* const*, sqlite3_vtab** made, char** message) noexcept {
    return guarded(*message, [&] {
        const auto& function = *static_cast<TableFunction*>(data);
        std::string schema;
        for (const std::string& column : function.columns) schema += "," + quotedName(column);
        for (std::size_t index = 0; index < function.parameters; ++index)
            schema += fmt::format(",_argument_{} HIDDEN", index);
        if (sqlite3_declare_vtab(connection, fmt::format("CREATE TABLE x({})", schema.substr(1)).c_str()) != SQLITE_OK)
            throw Error(sqlite3_errmsg(connection));
        *made = std::make_unique<Callee>(function).release();
    });
}

/// The plan's number is a column to look a value up in, plus 1; or 0. That value follows the arguments.
int plan(sqlite3_vtab* table, sqlite3_index_info* info) noexcept {
    const auto visible = static_cast<int>(functionOf(table).columns.size());
    const auto parameters = static_cast<int>(functionOf(table).parameters);
    std::bitset<256> written;
    std::bitset<256> given;
    for (int index = 0; index < info->nConstraint; ++index) {
        const auto& constraint = info->aConstraint[index];
        const int parameter = constraint.iColumn - visible;
        if (constraint.op != SQLITE_INDEX_CONSTRAINT_EQ || constraint.iColumn < 0 || parameter >= 256) continue;
        if (parameter >= 0) written[static_cast<std::size_t>(parameter)] = true;
        if (constraint.usable == 0) continue;
        if (parameter >= 0 && !given[static_cast<std::size_t>(parameter)]) {
            given[static_cast<std::size_t>(parameter)] = true;
            info->aConstraintUsage[index] = {parameter + 1, 1};
        } else if (parameter < 0 && info->idxNum == 0) {
            info->idxNum = constraint.iColumn + 1;
            info->aConstraintUsage[index].argvIndex = parameters + 1;
        }
    }
    if (static_cast<int>(written.count()) < parameters)
        return guarded(table->zErrMsg, [&] {
            throw Error(fmt::format("a function that gives a table takes {} arguments", parameters));
        });
    // A low guess would have SQLite scan what is made of these rows again and again, and build no index.
    info->estimatedRows = info->idxNum != 0 ? 4 : 100'000;
    info->estimatedCost = static_cast<double>(info->estimatedRows);
    return given == written ? SQLITE_OK : SQLITE_CONSTRAINT;
}

int filter(sqlite3_vtab_cursor* cursor, int column, const char*, int count, sqlite3_value** values) noexcept {
    return guarded(cursor->pVtab->zErrMsg, [&] {
        Pass& pass = passOf(cursor);
        const Arguments arguments(values, count - (column != 0 ? 1 : 0));
        std::vector<std::pair<Value, std::uint64_t>> given;
        given.reserve(arguments.size());
        for (std::size_t index = 0; index < arguments.size(); ++index)
            given.emplace_back(arguments[index], arguments.grid(index)->serial);
        const bool isAgain = pass.rows && given == pass.arguments;
        if (!isAgain) pass.rows = functionOf(cursor->pVtab).call(arguments);
        pass.arguments = std::move(given);
        const std::optional<std::int64_t> wanted =
            column != 0 && isAgain ? integerIn(valueOf(values[count - 1])) : std::nullopt;
        pass.listed =
            wanted ? pass.rows->rowsWith(pass.columnOf(static_cast<std::size_t>(column - 1)), *wanted) : std::nullopt;
        pass.index = 0;
    });
}

// With no xCreate, the module is itself a table.
const sqlite3_module kCallbacks{
    .iVersion = 1,
    .xConnect = connect,
    .xBestIndex = plan,
    .xDisconnect =
        [](sqlite3_vtab* table) noexcept {
            delete static_cast<Callee*>(table);
            return SQLITE_OK;
        },
    .xOpen =
        [](sqlite3_vtab* table, sqlite3_vtab_cursor** made) noexcept {
            return guarded(table->zErrMsg, [&] { *made = std::make_unique<Pass>().release(); });
        },
    .xClose =
        [](sqlite3_vtab_cursor* cursor) noexcept {
            delete &passOf(cursor);
            return SQLITE_OK;
        },
    .xFilter = filter,
    .xNext =
        [](sqlite3_vtab_cursor* cursor) noexcept {
            ++passOf(cursor).index;
            return SQLITE_OK;
        },
    .xEof =
        [](sqlite3_vtab_cursor* cursor) noexcept {
            const Pass& pass = passOf(cursor);
            return pass.index >= (pass.listed ? pass.listed->size() : pass.rows->size()) ? 1 : 0;
        },
    .xColumn =
        [](sqlite3_vtab_cursor* cursor, sqlite3_context* context, int column) noexcept {
            const Pass& pass = passOf(cursor);
            return guarded(cursor->pVtab->zErrMsg, [&] {
                setResult(context, pass.rows->at(pass.row(), pass.columnOf(static_cast<std::size_t>(column))));
            });
        },
    .xRowid =
        [](sqlite3_vtab_cursor* cursor, sqlite3_int64* row) noexcept {
            *row = static_cast<sqlite3_int64>(passOf(cursor).row());
            return SQLITE_OK;
        },
};

}  // namespace function_module

void addTableFunction(sqlite3* connection, const std::string& name, TableFunction function) {
    if (sqlite3_create_module_v2(connection, name.c_str(), &function_module::kCallbacks,
                                 new TableFunction(std::move(function)),
                                 [](void* old) noexcept { delete static_cast<TableFunction*>(old); }) != SQLITE_OK)
        throw std::bad_alloc();
}

}  // namespace zs::sql
