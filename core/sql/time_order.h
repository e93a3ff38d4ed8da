#pragma once

#include <map>

#include "core/io/big_vector.h"
#include "core/sql/table.h"

// Our ids are rows' numbers, which cost nothing. Perfetto's follow time, and its standard library relies on that.
namespace zs::sql {

/// The ids of a table's rows in order of time. They are worked out when first asked for.
class TimeOrder {
public:
    /// Its second column must be its time.
    explicit TimeOrder(std::shared_ptr<Table> table) : table_(std::move(table)) {}

    // Both give -1 for what is no row.
    std::int64_t idOf(std::int64_t row);
    std::int64_t rowOf(std::int64_t id);
    /// The times of the rows whose ids it allows.
    Limit timesOf(const Limit& ids);

private:
    void build();

    std::shared_ptr<Table> table_;
    std::unique_ptr<Reader> reader_;
    BigVector<std::int64_t> ids_;
    BigVector<std::int64_t> rows_;
};

using TimeOrders = std::map<std::string_view, TimeOrder>;

/// The same rows with those ids, and in order of time if they have ids of their own. `orders` must outlive it.
std::shared_ptr<Table> renumbered(std::shared_ptr<Table> table, TimeOrders& orders);

}  // namespace zs::sql
