#pragma once

#include <map>

#include "core/model/table.h"

namespace zs {

/// Declares a table of the whole trace, as tables/crashes.h does. From that alone, it is sorted, saved, loaded,
/// checked, cut, merged, shared with live snapshots and listed in SQL under its name.
template <class Row>
struct TableKey {
    explicit TableKey(std::string_view tableName);

    std::string_view name;
};

/// One table for each TableKey of the program.
class TableSet {
public:
    using Tables = std::map<std::string_view, std::shared_ptr<PackedTable>>;

    TableSet();
    TableSet(TableSet&&) = default;
    TableSet& operator=(TableSet&&) = default;

    template <class Row>
    Table<Row>& operator[](const TableKey<Row>& key) {
        return static_cast<Table<Row>&>(*tables_.at(key.name));
    }
    template <class Row>
    const Table<Row>& operator[](const TableKey<Row>& key) const {
        return static_cast<const Table<Row>&>(*tables_.at(key.name));
    }
    /// By name.
    [[nodiscard]] const Tables& all() const { return tables_; }

    static void declare(std::string_view name, std::shared_ptr<PackedTable> (*make)());

private:
    Tables tables_;
};

template <class Row>
TableKey<Row>::TableKey(std::string_view tableName) : name(tableName) {
    TableSet::declare(name, []() -> std::shared_ptr<PackedTable> { return std::make_shared<Table<Row>>(); });
}

}  // namespace zs
