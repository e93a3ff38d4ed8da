#include "core/sql/time_order.h"

namespace zs::sql {
namespace {

constexpr std::size_t kTimeColumn = 1;

class Renumbered final : public Table {
public:
    Renumbered(std::shared_ptr<Table> inner, TimeOrders& orders) : Table(*inner), inner_(std::move(inner)) {
        for (ColumnInfo& column : columns) {
            orders_.push_back(column.idOf.empty() ? nullptr : &orders.at(column.idOf));
            if (orders_.back() != nullptr && column.access == Access::Ordered) column.access = Access::Scan;
        }
        if (orders_[0] != nullptr) usualOrder = kTimeColumn;
        idsBelow.reset();  // ids are no longer the rows' numbers
    }

    std::unique_ptr<Reader> open() override { return std::make_unique<Pass>(inner_->open(), orders_); }
    std::span<const Row> sorted(std::size_t order, const std::stop_token& stop) override {
        return inner_->sorted(order, stop);
    }

private:
    class Pass final : public Reader {
    public:
        Pass(std::unique_ptr<Reader> inner, std::span<TimeOrder* const> orders)
            : inner_(std::move(inner)), orders_(orders) {}

        void narrow(std::span<const Limit> limits, std::vector<RowRange>& out) override {
            limits_.assign(limits.begin(), limits.end());
            for (std::size_t column = 0; column < limits.size(); ++column) {
                if (orders_[column] == nullptr || limits[column].isOpen()) continue;
                limits_[column] = {};
                if (const auto id = limits[column].only()) {
                    limits_[column].min = limits_[column].max = orders_[column]->rowOf(*id);
                } else if (column == 0) {
                    const Limit times = orders_[0]->timesOf(limits[0]);
                    limits_[kTimeColumn] = {std::max(times.min, limits[kTimeColumn].min),
                                            std::min(times.max, limits[kTimeColumn].max)};
                }
            }
            inner_->narrow(limits_, out);
        }
        void widen() override { inner_->widen(); }
        Row seek(RowRange rows) override { return inner_->seek(rows); }
        Value cell(std::size_t column) override {
            Value value = inner_->cell(column);
            const std::optional<std::int64_t> row = orders_[column] != nullptr ? integerIn(value) : std::nullopt;
            return row ? orders_[column]->idOf(*row) : std::move(value);
        }

    private:
        std::unique_ptr<Reader> inner_;
        std::span<TimeOrder* const> orders_;
        std::vector<Limit> limits_;
    };

    std::shared_ptr<Table> inner_;
    std::vector<TimeOrder*> orders_;  // by column
};

std::int64_t lookUp(const BigVector<std::int64_t>& list, std::int64_t index) {
    return index >= 0 && index < std::ssize(list) ? list[static_cast<std::size_t>(index)] : -1;
}

}  // namespace

void TimeOrder::build() {
    std::unique_ptr<Reader> reader = table_->open();
    std::vector<RowRange> ranges;
    reader->narrow(std::vector<Limit>(table_->columns.size()), ranges);
    BigVector<std::pair<std::int64_t, Row>> rows;
    Row end = 0;
    for (RowRange range : ranges) {
        for (; range.first < range.last && (range.first = reader->seek(range)) < range.last;
             end = std::max(end, ++range.first))
            rows.emplace_back(integerIn(reader->cell(kTimeColumn)).value_or(0), range.first);
    }
    std::sort(rows.begin(), rows.end());
    ids_.assign(end, -1);
    rows_.resize(rows.size());
    for (std::size_t id = 0; id < rows.size(); ++id) {
        ids_[rows[id].second] = static_cast<std::int64_t>(id);
        rows_[id] = static_cast<std::int64_t>(rows[id].second);
    }
    reader_ = std::move(reader);
}

std::int64_t TimeOrder::idOf(std::int64_t row) {
    if (!reader_) build();
    return lookUp(ids_, row);
}

std::int64_t TimeOrder::rowOf(std::int64_t id) {
    if (!reader_) build();
    return lookUp(rows_, id);
}

Limit TimeOrder::timesOf(const Limit& ids) {
    const auto timeOf = [&](std::int64_t id, std::int64_t otherwise) {
        const std::int64_t row = rowOf(id);
        if (row < 0) return otherwise;
        reader_->seek({static_cast<Row>(row), static_cast<Row>(row) + 1});
        return integerIn(reader_->cell(kTimeColumn)).value_or(0);
    };
    return {timeOf(ids.min, INT64_MIN), timeOf(ids.max, INT64_MAX)};
}

std::shared_ptr<Table> renumbered(std::shared_ptr<Table> table, TimeOrders& orders) {
    return std::make_shared<Renumbered>(std::move(table), orders);
}

}  // namespace zs::sql
