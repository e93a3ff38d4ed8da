#include "core/sql/scan.h"

#include <bit>
#include <cmath>
#include <utility>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/numbers.h"

namespace zs::sql {
namespace {

/// SQLite compares text with a number as a number, so values that may be equal in any way hash alike.
std::uint32_t hashOf(const Value& value) {
    std::optional<double> number = numberIn(value);
    std::string_view text = textIn(value).value_or("");
    const std::size_t first = text.find_first_not_of(" \t\r\n+");
    if (first != std::string_view::npos)
        number = parseReal(text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first));
    // Adding 0 turns -0 into 0.
    return static_cast<std::uint32_t>(number ? hashNumbers({std::bit_cast<std::uint64_t>(*number + 0.0)})
                                             : hashText(text));
}

Row countOf(std::span<const RowRange> ranges) {
    Row count = 0;
    for (const RowRange& range : ranges) count += std::max(range.first, range.last) - range.first;
    return count;
}

void tighten(Limit& limit, Type type, const Condition& condition) {
    const Comparison comparison = condition.comparison;
    if (type == Type::Text) {
        if (const auto text = textIn(condition.value); text && comparison == Comparison::Equal) limit.text = *text;
        return;
    }
    std::optional<std::int64_t> below = integerIn(condition.value);
    if (const auto text = textIn(condition.value)) below = parseWhole<std::int64_t>(*text);
    std::optional<std::int64_t> above = below;
    if (const auto* real = std::get_if<double>(&condition.value); real != nullptr && std::abs(*real) < 9e18) {
        below = static_cast<std::int64_t>(std::floor(*real));
        above = static_cast<std::int64_t>(std::ceil(*real));
    }
    if (!below || !above || type != Type::Integer) return;
    if (comparison == Comparison::Equal || comparison == Comparison::AtLeast) limit.min = std::max(limit.min, *above);
    if (comparison == Comparison::Equal || comparison == Comparison::AtMost) limit.max = std::min(limit.max, *below);
    if (comparison == Comparison::Above) limit.min = std::max(limit.min, *below + (*below < INT64_MAX ? 1 : 0));
    if (comparison == Comparison::Below) limit.max = std::min(limit.max, *above - (*above > INT64_MIN ? 1 : 0));
}

}  // namespace

std::optional<std::span<const Row>> ColumnIndexes::find(Table& table, const Condition& wanted, Row otherwise,
                                                        const std::stop_token& stop) {
    if (version_ != table.version) {
        *this = {};
        table.open()->narrow(std::vector<Limit>(table.columns.size()), all_);
        span_ = countOf(all_);
        version_ = table.version;
    }
    Index& index = indexes_[wanted.column];
    if (!index.built) {
        index.scanned += otherwise;
        if (index.scanned <= 2 * span_) return std::nullopt;
        const std::unique_ptr<Reader> reader = table.open();
        std::vector<std::pair<std::uint32_t, Row>> entries;
        for (RowRange range : all_) {
            for (; range.first < range.last && (range.first = reader->seek(range)) < range.last; ++range.first) {
                throwIfStopped(stop);
                if (const Value value = reader->cell(wanted.column); !isNull(value))
                    entries.emplace_back(hashOf(value), range.first);
            }
        }
        std::ranges::sort(entries);
        index.hashes.resize(entries.size());
        index.rows.resize(entries.size());
        for (std::size_t i = 0; i < entries.size(); ++i) std::tie(index.hashes[i], index.rows[i]) = entries[i];
        index.built = true;
    }
    const auto equal = std::ranges::equal_range(index.hashes, hashOf(wanted.value));
    return std::span(index.rows).subspan(static_cast<std::size_t>(equal.begin() - index.hashes.begin()), equal.size());
}

void Scan::reset() {
    ranges_.clear();
    range_ = 0;
    listed_ = {};
    order_.reset();
    heads_.clear();
    reader_->widen();
    for (const std::size_t column : limited_) limits_[column] = {};
    limited_.clear();
}

void Scan::narrow(std::span<const Condition> conditions) {
    constexpr Row kFewRows = 32;
    // What searching every list of a table for one time is taken to cost.
    constexpr Row kSearchCost = 2000;
    const auto isEqualityOn = [&](const Condition& condition, Access access) {
        return condition.comparison == Comparison::Equal && table_.columns[condition.column].access == access;
    };
    const auto has = [&](Access access) {
        return std::ranges::any_of(conditions, [&](const Condition& each) { return isEqualityOn(each, access); });
    };
    const auto useIndex = [&](Access access, Row cost, Row fewerThan) {
        for (const Condition& condition : conditions) {
            const auto rows =
                isEqualityOn(condition, access) ? indexes_.find(table_, condition, cost, stop_) : std::nullopt;
            if (!rows || rows->size() >= fewerThan) continue;
            ranges_.clear();
            listed_ = *rows;
            return true;
        }
        return false;
    };
    const bool isPrecise = has(Access::Unique) || has(Access::Few) || has(Access::Argument);
    if (!isPrecise && !has(Access::Many) && useIndex(Access::Ordered, kSearchCost, UINT64_MAX)) return;
    reader_->narrow(limits_, ranges_);
    if (const Row count = countOf(ranges_); !isPrecise && count > kFewRows) useIndex(Access::Scan, count, count);
}

void Scan::start(std::span<const Condition> conditions, std::optional<Order> order) {
    reset();
    for (const Condition& condition : conditions) {
        if (isNull(condition.value)) return next();  // nothing compares with NULL
        tighten(limits_[limited_.emplace_back(condition.column)], table_.columns[condition.column].type, condition);
    }
    narrow(conditions);
    const bool isOneRow = ranges_.size() == 1 && ranges_[0].first + 1 == ranges_[0].last;
    if (!isOneRow) order_ = order || !table_.usualOrder ? order : Order{*table_.usualOrder};
    if (order_) {
        // Each range is in order by itself, so they are merged, and LIMIT 1 reads one row of each.
        for (const Row row : std::exchange(listed_, {})) ranges_.push_back({row, row + 1});
        for (std::size_t range = 0; range < ranges_.size(); ++range) offer(range);
    }
    next();
}

void Scan::offer(std::size_t range) {
    const Order order = order_.value();
    RowRange& rest = ranges_[range];
    while (rest.first < rest.last) {
        throwIfStopped(stop_);
        const RowRange tried = order.descending ? RowRange{rest.last - 1, rest.last} : rest;
        const Row row = reader_->seek(tried);
        rest = order.descending ? RowRange{rest.first, tried.first} : RowRange{row + 1, rest.last};
        if (row == tried.last) continue;
        const std::int64_t key = integerIn(reader_->cell(order.column)).value_or(0);
        heads_.emplace_back(order.descending ? ~key : key, row, range);
        std::ranges::push_heap(heads_, std::greater());
        return;
    }
}

void Scan::nextInOrder() {
    ended_ = heads_.empty();
    if (ended_) return;
    std::ranges::pop_heap(heads_, std::greater());
    const auto [key, row, range] = heads_.back();
    heads_.pop_back();
    offer(range);
    row_ = reader_->seek({row, row + 1});
}

void Scan::startSorted(std::size_t order) {
    reset();
    listed_ = table_.sorted(order, stop_);
    next();
}

void Scan::startAt(Row row) {
    if (!limited_.empty() || !ranges_.empty() || !listed_.empty() || order_) reset();
    row_ = row;
    ended_ = row >= table_.idsBelow || reader_->seek({row, row + 1}) != row;
}

void Scan::next() {
    if (order_) return nextInOrder();
    ended_ = false;
    while (!listed_.empty()) {
        row_ = listed_.front();
        listed_ = listed_.subspan(1);
        if (reader_->seek({row_, row_ + 1}) == row_) return;
    }
    for (; range_ < ranges_.size(); ++range_) {
        RowRange& range = ranges_[range_];
        if (range.first >= range.last) continue;
        row_ = reader_->seek(range);
        range.first = row_ + 1;
        if (row_ < range.last) return;
        throwIfStopped(stop_);
    }
    ended_ = true;
}

}  // namespace zs::sql
