#include "core/sql/module.h"

#include <array>
#include <cstring>

#include "core/base/error.h"
#include "core/sql/callback.h"
#include "core/sql/scan.h"
#include "core/sql/sqlite_values.h"

namespace zs::sql {
namespace {

struct Module {
    const Running& running;
    TableFactory factory;
};

struct VirtualTable : sqlite3_vtab {
    VirtualTable(std::shared_ptr<Table> made, const Running& state)
        : sqlite3_vtab{}, table(std::move(made)), running(state) {}
    std::shared_ptr<Table> table;
    const Running& running;
    ColumnIndexes indexes;
};

struct Cursor : sqlite3_vtab_cursor {
    explicit Cursor(VirtualTable& owner)
        : sqlite3_vtab_cursor{}, scan(*owner.table, owner.indexes, owner.running.stop) {}
    Scan scan;
    std::vector<Condition> conditions;
};

int connect(sqlite3* connection, void* data, int count, const char* const* words, sqlite3_vtab** made,
            char** message) noexcept {
    return guarded(*message, [&] {
        constexpr std::array kTypes{" INTEGER", " REAL", " TEXT", ""};
        const auto& module = *static_cast<Module*>(data);
        std::shared_ptr<Table> table = module.factory(words[2], {words + 3, words + count});
        std::string schema;
        for (const ColumnInfo& column : table->columns)
            schema.append(schema.empty() ? "CREATE TABLE x(" : ", ")
                .append(quotedName(column.name))
                .append(kTypes[static_cast<std::size_t>(column.type)])
                .append(column.access == Access::Argument ? " HIDDEN" : "")
                // An ordered column is never NULL. Only if it knows that does SQLite find min() by the order.
                .append(column.access == Access::Ordered ? " NOT NULL" : "");
        if (sqlite3_declare_vtab(connection, (schema + ")").c_str()) != SQLITE_OK)
            throw Error(sqlite3_errmsg(connection));
        *made = std::make_unique<VirtualTable>(std::move(table), module.running).release();
    });
}

std::optional<Comparison> comparisonOf(unsigned char op) {
    switch (op) {
        case SQLITE_INDEX_CONSTRAINT_EQ: return Comparison::Equal;
        case SQLITE_INDEX_CONSTRAINT_GT: return Comparison::Above;
        case SQLITE_INDEX_CONSTRAINT_GE: return Comparison::AtLeast;
        case SQLITE_INDEX_CONSTRAINT_LT: return Comparison::Below;
        case SQLITE_INDEX_CONSTRAINT_LE: return Comparison::AtMost;
        default: return std::nullopt;
    }
}

/// How many of `rows` are likely to pass a condition.
double rowsAfter(double rows, Access access, Comparison comparison) {
    if (comparison != Comparison::Equal) return access == Access::Scan ? rows : rows / 4;
    switch (access) {
        case Access::Unique: return 1;
        case Access::Few:
        case Access::Ordered:
        case Access::Argument: return std::min(rows, 8.0);
        default: return rows / 50;
    }
}

constexpr int kSorted = 1 << 30;
constexpr int kById = kSorted - 1;

/// Joins look up millions of rows by id, so that has a plan of its own, whose answer SQLite need not check.
bool planById(const Table& table, sqlite3_index_info* info) {
    const std::span constraints(info->aConstraint, static_cast<std::size_t>(info->nConstraint));
    const auto onId = std::ranges::find_if(constraints, [](const auto& each) {
        return each.usable != 0 && each.iColumn == 0 && each.op == SQLITE_INDEX_CONSTRAINT_EQ;
    });
    if (!table.idsBelow || onId == constraints.end()) return false;
    info->aConstraintUsage[onId - constraints.begin()] = {.argvIndex = 1, .omit = 1};
    info->idxNum = kById;
    info->estimatedRows = 1;
    info->estimatedCost = 2;
    return true;
}

/// The row whose id SQLite would take to equal `value`; or one that no table has.
Row rowWithId(sqlite3_value* value) {
    const int type = sqlite3_value_numeric_type(value);
    const sqlite3_int64 id = sqlite3_value_int64(value);
    const bool isWhole =
        type == SQLITE_INTEGER || (type == SQLITE_FLOAT && sqlite3_value_double(value) == static_cast<double>(id));
    return isWhole ? static_cast<Row>(id) : UINT64_MAX;
}

/// The plan's text is a column and a comparison for each value that filter() will get. Its number is kSorted plus one
/// of the table's orders, or the column to order by plus 1 (negative for descending), or 0.
int plan(sqlite3_vtab* base, sqlite3_index_info* info) {
    const Table& table = *static_cast<VirtualTable*>(base)->table;
    if (planById(table, info)) return SQLITE_OK;
    std::string steps;
    double rows = table.expectedRows;
    bool narrows = false;
    bool lacksArgument = table.columns.back().access == Access::Argument;
    for (int index = 0, used = 0; index < info->nConstraint; ++index) {
        const auto& constraint = info->aConstraint[index];
        const std::optional<Comparison> comparison = comparisonOf(constraint.op);
        if (constraint.usable == 0 || constraint.iColumn < 0 || !comparison ||
            sqlite3_stricmp(sqlite3_vtab_collation(info, index), "BINARY") != 0)
            continue;
        const Access access = table.columns[constraint.iColumn].access;
        lacksArgument = lacksArgument && !(access == Access::Argument && comparison == Comparison::Equal);
        narrows = narrows || access != Access::Scan || comparison == Comparison::Equal;
        rows = rowsAfter(rows, access, *comparison);
        info->aConstraintUsage[index].argvIndex = ++used;
        steps += std::to_string(constraint.iColumn) + static_cast<char>(*comparison);
    }
    if (lacksArgument) return SQLITE_CONSTRAINT;
    const std::span orderBy(info->aOrderBy, static_cast<std::size_t>(info->nOrderBy));
    const auto sorted = std::ranges::find_if(table.sortedBy, [&](const std::vector<int>& columns) {
        return std::ranges::equal(columns, orderBy,
                                  [](int column, auto term) { return column == term.iColumn && term.desc == 0; });
    });
    if (!narrows && sorted != table.sortedBy.end()) {
        info->idxNum = kSorted + static_cast<int>(sorted - table.sortedBy.begin());
        info->orderByConsumed = 1;
    } else if (orderBy.size() == 1 && orderBy[0].iColumn >= 0) {
        const auto [column, descending] = orderBy[0];
        if (table.columns[column].access == Access::Ordered) info->idxNum = descending != 0 ? -1 - column : 1 + column;
        const bool isUsual = table.usualOrder && table.columns[0].idOf == table.name && column == 0 && descending == 0;
        info->orderByConsumed = info->idxNum != 0 || isUsual ? 1 : 0;
    }
    info->idxStr = sqlite3_mprintf("%s", steps.c_str());
    info->needToFreeIdxStr = 1;
    info->estimatedRows = static_cast<sqlite3_int64>(rows) + 1;
    info->estimatedCost = rows + 2;
    return info->idxStr == nullptr ? SQLITE_NOMEM : SQLITE_OK;
}

int filter(sqlite3_vtab_cursor* base, int order, const char* steps, int count, sqlite3_value** values) noexcept {
    return guarded(base->pVtab->zErrMsg, [&] {
        auto& cursor = *static_cast<Cursor*>(base);
        if (order == kById) return cursor.scan.startAt(rowWithId(values[0]));
        if (order >= kSorted) return cursor.scan.startSorted(order - kSorted);
        cursor.conditions.clear();
        for (sqlite3_value* value : std::span(values, values + count)) {
            std::size_t column = 0;
            for (; *steps >= '0' && *steps <= '9'; ++steps) column = 10 * column + (*steps - '0');
            cursor.conditions.push_back({column, static_cast<Comparison>(*steps++), valueOf(value)});
        }
        cursor.scan.start(
            cursor.conditions,
            order == 0 ? std::nullopt : std::optional(Order{static_cast<std::size_t>(std::abs(order) - 1), order < 0}));
    });
}

Scan& scanOf(sqlite3_vtab_cursor* cursor) { return static_cast<Cursor*>(cursor)->scan; }

int release(sqlite3_vtab* table) noexcept {
    delete static_cast<VirtualTable*>(table);
    return SQLITE_OK;
}

// With no xUpdate, the tables cannot be written to. xCreate is not xConnect, or the module would be a table itself.
const sqlite3_module kModule{
    .iVersion = 1,
    .xCreate = [](sqlite3* connection, void* data, int count, const char* const* words, sqlite3_vtab** made,
                  char** message) noexcept { return connect(connection, data, count, words, made, message); },
    .xConnect = connect,
    .xBestIndex =
        [](sqlite3_vtab* table, sqlite3_index_info* info) noexcept {
            int status = SQLITE_OK;
            const int failure = guarded(table->zErrMsg, [&] { status = plan(table, info); });
            return failure != SQLITE_OK ? failure : status;
        },
    .xDisconnect = release,
    .xDestroy = release,
    .xOpen =
        [](sqlite3_vtab* table, sqlite3_vtab_cursor** made) noexcept {
            return guarded(table->zErrMsg,
                           [&] { *made = std::make_unique<Cursor>(*static_cast<VirtualTable*>(table)).release(); });
        },
    .xClose =
        [](sqlite3_vtab_cursor* cursor) noexcept {
            delete static_cast<Cursor*>(cursor);
            return SQLITE_OK;
        },
    .xFilter = filter,
    .xNext =
        [](sqlite3_vtab_cursor* cursor) noexcept {
            return guarded(cursor->pVtab->zErrMsg, [&] { scanOf(cursor).next(); });
        },
    .xEof = [](sqlite3_vtab_cursor* cursor) noexcept { return scanOf(cursor).ended() ? 1 : 0; },
    .xColumn =
        [](sqlite3_vtab_cursor* cursor, sqlite3_context* context, int column) noexcept {
            return guarded(cursor->pVtab->zErrMsg, [&] { setResult(context, scanOf(cursor).cell(column)); });
        },
    .xRowid =
        [](sqlite3_vtab_cursor* cursor, sqlite3_int64* row) noexcept {
            *row = static_cast<sqlite3_int64>(scanOf(cursor).row());
            return SQLITE_OK;
        },
};

}  // namespace

void addModule(sqlite3* connection, const char* name, const Running& running, TableFactory factory) {
    const int status = sqlite3_create_module_v2(connection, name, &kModule, new Module{running, std::move(factory)},
                                                [](void* module) noexcept { delete static_cast<Module*>(module); });
    if (status != SQLITE_OK) throw Error(sqlite3_errstr(status));
}

}  // namespace zs::sql
