#include "core/model/table_set.h"

// The tables, a line each.
#include "core/model/tables/crashes.h"
#include "core/model/tables/system.h"
#include "core/model/tables/wide_instants.h"

namespace zs {
namespace {

std::map<std::string_view, std::shared_ptr<PackedTable> (*)()>& declaredTables() {
    static std::map<std::string_view, std::shared_ptr<PackedTable> (*)()> all;
    return all;
}

}  // namespace

void TableSet::declare(std::string_view name, std::shared_ptr<PackedTable> (*make)()) { declaredTables()[name] = make; }

TableSet::TableSet() {
    for (const auto& [name, make] : declaredTables()) tables_[name] = make();
}

}  // namespace zs
