#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <span>

#include "core/io/big_vector.h"
#include "core/sql/value.h"

namespace zs::sql {

/// Rows that a function has worked out, or takes, at 9 bytes a cell.
class Grid {
public:
    explicit Grid(std::size_t width = 0) : width_(width) {}

    /// Cell after cell, and row after row.
    void push(const Value& value);
    void add(std::initializer_list<Value> cells) {
        for (const Value& cell : cells) push(cell);
    }

    [[nodiscard]] std::size_t width() const { return width_; }
    [[nodiscard]] std::size_t size() const { return width_ == 0 ? 0 : kinds_.size() / width_; }
    /// NULL beyond its width.
    [[nodiscard]] Value at(std::size_t row, std::size_t column) const;
    /// 0 for what is no number.
    [[nodiscard]] std::int64_t integer(std::size_t row, std::size_t column) const;
    /// The rows that have that integer there, in order; nothing if the column has other kinds of value too.
    [[nodiscard]] std::optional<std::span<const std::size_t>> rowsWith(std::size_t column, std::int64_t value) const;

    std::vector<std::size_t> shown;  ///< If it is not empty: which column a query gets for each that it asks for.

    std::uint64_t serial = ++count;  ///< No other has it.
    mutable std::pair<std::string, std::shared_ptr<const Grid>>
        derived;  ///< The last call that took it, and its result.

private:
    static inline std::atomic<std::uint64_t> count = 0;
    enum class Kind : std::uint8_t { Null, Integer, Real, Text };

    std::size_t width_;
    BigVector<Kind> kinds_;
    BigVector<std::int64_t> bits_;
    BigVector<std::string> texts_;
    mutable std::map<std::size_t, std::optional<BigVector<std::size_t>>> indexes_;
};

using SharedGrid = std::shared_ptr<const Grid>;

}  // namespace zs::sql
