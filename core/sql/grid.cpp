#include "core/sql/grid.h"

#include <bit>

namespace zs::sql {

void Grid::push(const Value& value) {
    const std::optional<std::string_view> text = textIn(value);
    const double* const real = std::get_if<double>(&value);
    // A column often has one text in all its rows.
    const bool repeats = text && kinds_.size() >= width_ && kinds_[kinds_.size() - width_] == Kind::Text &&
                         texts_[static_cast<std::size_t>(bits_[bits_.size() - width_])] == *text;
    if (text && !repeats) texts_.emplace_back(*text);
    bits_.push_back(repeats           ? bits_[bits_.size() - width_]
                    : text            ? std::ssize(texts_) - 1
                    : real != nullptr ? std::bit_cast<std::int64_t>(*real)
                                      : integerIn(value).value_or(0));
    kinds_.push_back(text ? Kind::Text : real != nullptr ? Kind::Real : isNull(value) ? Kind::Null : Kind::Integer);
}

Value Grid::at(std::size_t row, std::size_t column) const {
    if (column >= width_) return {};
    const std::int64_t bits = bits_[row * width_ + column];
    switch (kinds_[row * width_ + column]) {
        case Kind::Integer: return bits;
        case Kind::Real: return std::bit_cast<double>(bits);
        case Kind::Text: return texts_[static_cast<std::size_t>(bits)];
        default: return {};
    }
}

std::int64_t Grid::integer(std::size_t row, std::size_t column) const {
    if (column < width_ && kinds_[row * width_ + column] == Kind::Integer) return bits_[row * width_ + column];
    return static_cast<std::int64_t>(std::clamp(numberIn(at(row, column)).value_or(0), -9e18, 9e18));
}

std::optional<std::span<const std::size_t>> Grid::rowsWith(std::size_t column, std::int64_t value) const {
    const auto valueAt = [&](std::size_t row) { return bits_[row * width_ + column]; };
    const auto [entry, isNew] = indexes_.try_emplace(column, BigVector<std::size_t>());
    auto& rows = entry->second;
    for (std::size_t row = 0; isNew && rows && column < width_ && row < size(); ++row) {
        if (kinds_[row * width_ + column] == Kind::Integer) rows->push_back(row);
        else if (kinds_[row * width_ + column] != Kind::Null) rows.reset();
    }
    if (!rows) return std::nullopt;
    if (isNew) stableSortBy(*rows, valueAt);
    const auto equal = std::ranges::equal_range(*rows, value, {}, valueAt);
    return std::span<const std::size_t>(equal.begin(), equal.end());
}

}  // namespace zs::sql
