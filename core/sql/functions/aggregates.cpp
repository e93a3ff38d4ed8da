// Aggregate and window functions.
#include "core/builder/row_allocator.h"
#include "core/sql/callback.h"
#include "core/sql/functions/functions.h"

namespace zs::sql {
namespace {

template <class State>
State& stateOf(sqlite3_context* context) {
    auto** const slot = static_cast<State**>(sqlite3_aggregate_context(context, sizeof(void*)));
    if (slot == nullptr) throw std::bad_alloc();
    return *(*slot = *slot != nullptr ? *slot : new State);
}

/// The values of one group. Integers are kept apart, so that timestamps keep every digit.
struct Ranked {
    std::vector<std::int64_t> integers;
    std::vector<double> reals;
    double percent = 50;
};

void gather(sqlite3_context* context, int count, sqlite3_value** values) {
    auto& ranked = stateOf<Ranked>(context);
    if (count > 1)
        ranked.percent = sqlite3_value_numeric_type(values[1]) <= SQLITE_FLOAT ? sqlite3_value_double(values[1]) : -1;
    if (ranked.percent < 0 || ranked.percent > 100)
        return sqlite3_result_error(context, "percentile takes a column and then a number from 0 to 100", -1);
    switch (sqlite3_value_numeric_type(values[0])) {
        case SQLITE_INTEGER: return ranked.integers.push_back(sqlite3_value_int64(values[0]));
        case SQLITE_FLOAT: return ranked.reals.push_back(sqlite3_value_double(values[0]));
        case SQLITE_NULL: return;
        default: return sqlite3_result_error(context, "median and percentile take numbers", -1);
    }
}

/// A value that occurred, chosen as in Find zone and Statistics.
void pick(sqlite3_context* context) {
    auto** slot = static_cast<Ranked**>(sqlite3_aggregate_context(context, 0));
    const std::unique_ptr<Ranked> ranked(slot != nullptr ? *slot : nullptr);
    if (!ranked || ranked->percent < 0) return;
    const auto from = [&](auto& values) {
        const std::size_t rank = std::min(
            values.size() - 1,
            static_cast<std::size_t>(static_cast<double>(values.size()) * std::min(ranked->percent, 100.0) / 100));
        std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
        setResult(context, values[rank]);
    };
    if (ranked->reals.empty()) return ranked->integers.empty() ? void() : from(ranked->integers);
    for (const std::int64_t integer : ranked->integers) ranked->reals.push_back(static_cast<double>(integer));
    from(ranked->reals);
}

struct LastNonNull {
    void add(sqlite3_value** values) {
        ++entered;
        if (Value own = valueOf(values[0]); !isNull(own)) std::tie(value, place) = std::pair(std::move(own), entered);
    }
    void remove() {
        if (++left == place) value = {};
    }
    Value value;
    std::uint64_t entered = 0, left = 0, place = 0;
};

/// The first row in which a span, given as ts and dur in order of time, overlaps no other.
struct Layout {
    void add(sqlite3_value** values) {
        const Nanos start = std::clamp<Nanos>(sqlite3_value_int64(values[0]), -kTimeLimit, kTimeLimit);
        const Nanos duration = sqlite3_value_int64(values[1]);
        value = whole(rows.place({start, duration < 0 ? INT64_MAX : start + std::min(duration, kTimeLimit)}));
    }
    static void remove() { throw Error("internal_layout needs a window from the first row on"); }
    Value value;
    RowAllocator rows;
};

template <class State>
struct Window {
    static void add(sqlite3_context* context, int, sqlite3_value** values) { stateOf<State>(context).add(values); }
    static void remove(sqlite3_context* context, int, sqlite3_value**) { stateOf<State>(context).remove(); }
    static void give(sqlite3_context* context) { setResult(context, stateOf<State>(context).value); }
    static void finish(sqlite3_context* context) {
        setResult(context, std::unique_ptr<State>(&stateOf<State>(context))->value);
    }
    static void install(sqlite3* connection, const char* name, int count) {
        sqlite3_create_window_function(connection, name, count, SQLITE_UTF8, nullptr, guardedFunction<add>,
                                       guardedFunction<finish>, guardedFunction<give>, guardedFunction<remove>,
                                       nullptr);
    }
};

}  // namespace

void addAggregates(sqlite3* connection) {
    for (const auto& [name, count] : {std::pair("median", 1), std::pair("percentile", 2)})
        sqlite3_create_function(connection, name, count, SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS, nullptr,
                                nullptr, guardedFunction<gather>, guardedFunction<pick>);
    Window<LastNonNull>::install(connection, "last_non_null", 1);
    Window<Layout>::install(connection, "internal_layout", 2);
}

}  // namespace zs::sql
