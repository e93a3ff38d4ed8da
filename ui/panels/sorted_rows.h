#pragma once

#include <algorithm>

#include "core/analysis/text_match.h"
#include "core/base/error.h"
#include "ui/context.h"
#include "ui/widgets/list_table.h"

namespace zs::ui {

/// Filters a result's rows by name and sorts them, in the background. `Data::table(trace)` gives its table.
template <class Data>
class SortedRows {
public:
    struct Result {
        std::shared_ptr<const Data> data;  ///< What the rows are of, which may be older than what was last given.
        std::vector<std::size_t> rows;
    };

    /// With `comesSorted`, the data's own order stands for the first column's, ascending.
    explicit SortedRows(const SortOrder& first, bool comesSorted = false)
        : order(first), ownOrder_(comesSorted ? first.key : "") {}

    /// Null until there is one. `words` are for the column `name`, as WordFilter reads them.
    const Result* get(const Context& context, const std::shared_ptr<const Data>& data, const std::string& words = {}) {
        return context.derive(result_, {data, words, order, order.key == ownOrder_}, sort).get();
    }
    [[nodiscard]] std::string_view errorOr(std::string_view waiting) const { return result_.errorOr(waiting); }

    SortOrder order;

private:
    using Key = std::tuple<std::shared_ptr<const Data>, std::string, SortOrder, bool>;

    static Result sort(const Trace& trace, const Key& key, const std::stop_token& stop) {
        const auto& [data, words, by, isOwnOrder] = key;
        report::ResultTable table = data->table(trace);
        const WordFilter filter(words);
        Result result{data};
        for (std::size_t row = 0; row < table.rows; ++row) {
            throwIfStopped(stop);
            if (filter.empty() || filter(report::textIn(table.column("name").cell(row)).value_or("")))
                result.rows.push_back(row);
        }
        const auto column = std::ranges::find(table.columns, by.key, &report::ResultColumn::key);
        if (isOwnOrder && by.descending) std::ranges::reverse(result.rows);
        if (!isOwnOrder && column != table.columns.end()) report::sortRows(result.rows, *column, by.descending, stop);
        return result;
    }

    std::string ownOrder_;
    Computed<Key, Result> result_;
};

}  // namespace zs::ui
