#include "core/sql/list_table.h"

#include "core/base/search.h"

namespace zs::sql {

class ListTable::ListReader final : public Reader {
public:
    explicit ListReader(ListTable& table) : table_(table) {}

    void narrow(std::span<const Limit> limits, std::vector<RowRange>& out) override {
        RowRange rows{0, table_.starts_.back()};
        for (std::size_t column = 0; column < limits.size(); ++column) {
            if (table_.columns[column].access == Access::Unique) rows = limits[column].cut(rows);
        }
        if (rows.first + 1 >= rows.last) return out.push_back(rows);
        const auto add = [&](std::size_t list) {
            const RowRange own = table_.narrowList(list, limits);
            out.push_back({std::max(own.first, rows.first), std::min(own.last, rows.last)});
        };
        for (std::size_t column = 0; column < limits.size(); ++column) {
            const std::optional<std::int64_t> value = limits[column].only();
            if (table_.columns[column].access != Access::Many || !value) continue;
            for (const std::size_t list : table_.listsWith(column, *value)) add(list);
            return;
        }
        for (std::size_t list = 0; list + 1 < table_.starts_.size(); ++list) add(list);
    }

    Row seek(RowRange rows) override {
        const std::vector<Row>& starts = table_.starts_;
        for (Row row = rows.first; row < rows.last; ++row) {
            std::size_t list = place_.list;
            if (row < starts[list] || row >= starts[list + 1])
                list = static_cast<std::size_t>(std::ranges::upper_bound(starts, row) - starts.begin() - 1);
            place_ = table_.placeAt(list, row - starts[list]);
            if (!table_.exists_ || table_.exists_(place_)) return row;
        }
        return rows.last;
    }

    Value cell(std::size_t column) override { return table_.getters_[column](place_); }

private:
    ListTable& table_;
    Place place_;
};

ListTable::ListTable(std::string_view tableName, std::span<const std::size_t> sizes, std::function<bool(Place)> exists)
    : exists_(std::move(exists)) {
    name = tableName;
    for (const std::size_t size : sizes) starts_.push_back(starts_.back() + size);
    expectedRows = static_cast<double>(starts_.back());
}

void ListTable::add(std::string_view column, Type type, Getter getter, Access access) {
    columns.push_back({std::string(column), type, access});
    getters_.push_back(std::move(getter));
}

void ListTable::id(std::string_view column) {
    integer(column, [](Place at) { return whole(at.row); }, Access::Unique);
}

std::unique_ptr<Reader> ListTable::open() { return std::make_unique<ListReader>(*this); }

std::span<const std::size_t> ListTable::listsWith(std::size_t column, std::int64_t value) {
    const auto [entry, isNew] = listsByValue_.try_emplace(column);
    for (std::size_t list = 0; isNew && list + 1 < starts_.size(); ++list) {
        if (starts_[list] == starts_[list + 1]) continue;
        if (const auto own = integerIn(getters_[column](placeAt(list, 0)))) entry->second[*own].push_back(list);
    }
    const auto found = entry->second.find(value);
    return found == entry->second.end() ? std::span<const std::size_t>() : found->second;
}

RowRange ListTable::narrowList(std::size_t list, std::span<const Limit> limits) const {
    std::size_t first = 0;
    std::size_t last = starts_[list + 1] - starts_[list];
    for (std::size_t column = 0; column < limits.size(); ++column) {
        const Limit& limit = limits[column];
        if (columns[column].access != Access::Ordered || limit.isOpen()) continue;
        const auto valueAt = [&](std::size_t index) {
            return integerIn(getters_[column](placeAt(list, index))).value_or(0);
        };
        first = partitionPoint(first, last, [&](std::size_t index) { return valueAt(index) < limit.min; });
        last = gallop(first, last, [&](std::size_t index) { return valueAt(index) <= limit.max; });
    }
    return {starts_[list] + first, starts_[list] + last};
}

}  // namespace zs::sql
