// The tables whose columns are just those that their records declare.
#include "core/model/labels.h"
#include "core/sql/catalog.h"

namespace zs::sql {
namespace {

Value valueOf(const Catalog& catalog, const ColumnSpec& column, std::uint64_t bits) {
    const std::optional<std::int64_t> value = column.valueOf(bits);
    if (!value) return {};
    const Trace& trace = catalog.trace;
    switch (column.holds) {
        case Holds::Real: return fromBits<double>(toBits(*value));
        case Holds::Args: return *value == 0 ? Value() : argsText(trace, static_cast<ArgsId>(*value));
        case Holds::String: return catalog.text(static_cast<StringId>(*value));
        case Holds::Site: return textOrNull(trace.name(static_cast<SiteId>(*value)));
        case Holds::Stack:
            return column.name.ends_with("_id") ? whole(*value) : catalog.stack(static_cast<StackId>(*value));
        case Holds::Process: return catalog.upid(static_cast<ProcessId>(*value));
        case Holds::Track:
            if (static_cast<TrackId>(*value) == TrackId::None) return {};
            return column.name.ends_with("utid") ? catalog.utid(static_cast<TrackId>(*value)) : whole(*value);
        case Holds::SystemThread: return catalog.utid(static_cast<SystemThreadId>(*value));
        default: return *value;
    }
}

void addColumns(Catalog& catalog, ListTable& table, const Schema& schema,
                const std::function<Cells(std::size_t)>& rowAt) {
    table.id();
    for (std::size_t index = 0; index < schema.columns.size(); ++index) {
        const ColumnSpec& column = schema.columns[index];
        std::string name = column.name;
        std::ranges::replace(name, '.', '_');
        if (name == "arg_set_id") {
            const std::uint64_t first = catalog.addArgSets(
                static_cast<std::size_t>(table.expectedRows), [&catalog, rowAt, index](std::size_t row) {
                    return catalog.listOf(static_cast<ArgsId>(rowAt(row)[index]));
                });
            table.integer(name, [first](Place at) { return whole(first + at.index); });
            continue;
        }
        const bool isText = column.holds >= Holds::Args && column.holds <= Holds::Stack && !name.ends_with("_id");
        table.add(
            name,
            isText || column.holds == Holds::String ? Type::Text
            : column.holds == Holds::Real           ? Type::Real
                                                    : Type::Integer,
            [&catalog, &column, rowAt, index](Place at) { return valueOf(catalog, column, rowAt(at.index)[index]); },
            column.isSorted ? Access::Ordered : Access::Scan);
    }
}

/// The first record stands for none, and is left out.
template <class Record>
void addRecords(Catalog& catalog, std::string_view name, const Column<Record>& records) {
    addColumns(catalog, catalog.list(name, records.size(), [](Place at) { return at.index > 0; }), schemaOf<Record>(),
               [&records](std::size_t row) { return cellsOf(records[row]); });
}

}  // namespace

void addDeclaredTables(Catalog& catalog) {
    for (const auto& [name, table] : catalog.trace.tables.all())
        addColumns(catalog, catalog.list(name, table->size()), table->schema(),
                   [&rows = *table](std::size_t row) { return rows.cells(row); });
    addRecords(catalog, "module", catalog.trace.stacks.modules());
    addRecords(catalog, "stack_frame", catalog.trace.stacks.frames());
    addRecords(catalog, "call_stack", catalog.trace.stacks.links());
}

}  // namespace zs::sql
