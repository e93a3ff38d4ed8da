#pragma once

#include <absl/container/flat_hash_map.h>

#include <functional>

#include "core/sql/table.h"

namespace zs::sql {

/// A place in one of a table's lists.
struct Place {
    std::size_t list = 0;
    std::size_t index = 0;
    Row row = 0;
};

/// A table of lists laid end to end, such as the points of each counter. A Unique column is the row's number, an
/// Ordered one never falls within a list, and a Many one is an integer that is the same for a whole list.
class ListTable final : public Table {
public:
    using Getter = std::function<Value(Place)>;

    ListTable(std::string_view tableName, std::span<const std::size_t> sizes, std::function<bool(Place)> exists = {});
    ListTable(std::string_view tableName, std::size_t size, std::function<bool(Place)> exists = {})
        : ListTable(tableName, std::span(&size, 1), std::move(exists)) {}

    void add(std::string_view column, Type type, Getter getter, Access access = Access::Scan);
    void integer(std::string_view column, Getter getter, Access access = Access::Scan) {
        add(column, Type::Integer, std::move(getter), access);
    }
    void text(std::string_view column, Getter getter) { add(column, Type::Text, std::move(getter)); }
    /// The row's number.
    void id(std::string_view column = "id");

    /// Says that the last column holds ids of that table, which may follow time.
    void holdsIdsOf(std::string_view table) { columns.back().idOf = table; }

    std::unique_ptr<Reader> open() override;
    [[nodiscard]] Place placeAt(std::size_t list, std::size_t index) const {
        return {list, index, starts_[list] + index};
    }

private:
    class ListReader;

    std::span<const std::size_t> listsWith(std::size_t column, std::int64_t value);
    [[nodiscard]] RowRange narrowList(std::size_t list, std::span<const Limit> limits) const;

    std::vector<Row> starts_{0};
    std::function<bool(Place)> exists_;
    std::vector<Getter> getters_;
    absl::flat_hash_map<std::size_t, absl::flat_hash_map<std::int64_t, std::vector<std::size_t>>> listsByValue_;
};

/// Gives a column's function the record at a place, where ListTable gives it the place.
template <class Find>
auto recordsBy(const Find& find) {
    return [find](auto get) { return [find, get](Place at) { return Value(get(find(at))); }; };
}

/// `size(item)` for each of `items`.
template <class Items, class Size>
std::vector<std::size_t> sizesOf(const Items& items, Size size) {
    std::vector<std::size_t> sizes;
    sizes.reserve(items.size());
    for (const auto& item : items) sizes.push_back(size(item));
    return sizes;
}

}  // namespace zs::sql
