#include "core/sql/scan.h"

#include <bit>
#include <cmath>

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
        if ((index.scanned += otherwise) <= 2 * span_) return std::nullopt;
        const std::unique_ptr<Reader> reader = table.open();
        std::vector<std::pair<std::uint32_t, Row>> entries;
        for (RowRange range : all_) {
            for (; range.first < range.last && (range.first = reader->seek(range)) < range.last; ++range.first) {
                throwIfStopped(stop);
                if (const Value value = reader->cell(wanted.column); value.index() != 0)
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
    limits_.assign(table_.columns.size(), {});
}

void Scan::start(std::span<const Condition> conditions) {
    constexpr Row kFewRows = 32;
    reset();
    bool isPrecise = false;
    for (const Condition& condition : conditions) {
        if (condition.value.index() == 0) return next();  // nothing compares with NULL
        const ColumnInfo& column = table_.columns[condition.column];
        tighten(limits_[condition.column], column.type, condition);
        isPrecise = isPrecise || (condition.comparison == Comparison::Equal && column.access != Access::Scan &&
                                  column.access != Access::Many);
    }
    reader_->narrow(limits_, ranges_);
    Row count = countOf(ranges_);
    for (const Condition& condition : conditions) {
        if (isPrecise || count <= kFewRows || condition.comparison != Comparison::Equal ||
            table_.columns[condition.column].access != Access::Scan)
            continue;
        const auto rows = indexes_.find(table_, condition, count, stop_);
        if (!rows || rows->size() >= count) continue;
        ranges_.clear();
        listed_ = *rows;
        count = rows->size();
    }
    next();
}

void Scan::startSorted() {
    reset();
    listed_ = table_.sorted(stop_);
    next();
}

void Scan::next() {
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
