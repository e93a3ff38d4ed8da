#include "core/sql/functions.h"

#include <re2/re2.h>

#include "core/sql/callback.h"
#include "core/sql/sqlite_values.h"

namespace zs::sql {
namespace {

const Catalog& catalogOf(sqlite3_context* context) { return *static_cast<const Catalog*>(sqlite3_user_data(context)); }

std::string_view textOf(sqlite3_value* value) {
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
    return {text, text + sqlite3_value_bytes(value)};
}

void extractArg(sqlite3_context* context, int, sqlite3_value** values) {
    const Catalog& catalog = catalogOf(context);
    const StringTable& strings = catalog.trace.strings;
    if (sqlite3_value_type(values[0]) == SQLITE_NULL) return;
    if (sqlite3_value_numeric_type(values[0]) != SQLITE_INTEGER)
        return sqlite3_result_error(context, "EXTRACT_ARG takes an arg_set_id and then a key", -1);
    const std::string_view wanted = textOf(values[1]);
    for (const auto& [key, value] :
         catalog.trace.args.list(catalog.slices.args(static_cast<std::uint64_t>(sqlite3_value_int64(values[0]))))) {
        if (strings[key] != wanted || value.type == ArgType::Null) continue;
        return setResult(context, value.type == ArgType::Text   ? Value(strings[static_cast<StringId>(value.bits)])
                                  : value.type == ArgType::Real ? Value(std::bit_cast<double>(value.bits))
                                                                : whole(value.bits));
    }
}

void regexp(sqlite3_context* context, int, sqlite3_value** values) {
    if (sqlite3_value_type(values[0]) == SQLITE_NULL || sqlite3_value_type(values[1]) == SQLITE_NULL) return;
    const auto* kept = static_cast<const RE2*>(sqlite3_get_auxdata(context, 0));
    auto made = kept != nullptr ? nullptr : std::make_unique<RE2>(std::string(textOf(values[0])), RE2::Quiet);
    const RE2& pattern = kept != nullptr ? *kept : *made;
    if (!pattern.ok()) return sqlite3_result_error(context, ("REGEXP: " + pattern.error()).c_str(), -1);
    const std::string_view text = textOf(values[1]);
    sqlite3_result_int(context, RE2::PartialMatch({text.data(), text.size()}, pattern) ? 1 : 0);
    if (made)
        sqlite3_set_auxdata(context, 0, made.release(), [](void* old) noexcept { delete static_cast<RE2*>(old); });
}

/// The values of one group. Integers are kept apart, so that timestamps keep every digit.
struct Ranked {
    std::vector<std::int64_t> integers;
    std::vector<double> reals;
    double percent = 50;
};

void gather(sqlite3_context* context, int count, sqlite3_value** values) {
    auto** slot = static_cast<Ranked**>(sqlite3_aggregate_context(context, sizeof(void*)));
    if (slot == nullptr) return sqlite3_result_error_nomem(context);
    Ranked& ranked = *(*slot = *slot != nullptr ? *slot : new Ranked);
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

/// trace_start(), trace_end() and trace_dur().
template <auto Figure>
void ofBounds(sqlite3_context* context, int, sqlite3_value**) noexcept {
    sqlite3_result_int64(context, std::invoke(Figure, catalogOf(context).trace.bounds));
}

}  // namespace

void addFunctions(sqlite3* connection, Catalog& catalog) {
    constexpr int kFlags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
    using Callback = void (*)(sqlite3_context*, int, sqlite3_value**) noexcept;
    const auto add = [&](const char* name, int count, Callback function) {
        sqlite3_create_function(connection, name, count, kFlags, &catalog, function, nullptr, nullptr);
    };
    add("extract_arg", 2, guardedFunction<extractArg>);
    add("regexp", 2, guardedFunction<regexp>);
    add("trace_start", 0, ofBounds<&TimeRange::start>);
    add("trace_end", 0, ofBounds<&TimeRange::end>);
    add("trace_dur", 0, ofBounds<&TimeRange::length>);
    for (const auto& [name, count] : {std::pair("median", 1), std::pair("percentile", 2)})
        sqlite3_create_function(connection, name, count, kFlags, nullptr, nullptr, guardedFunction<gather>,
                                guardedFunction<pick>);
}

}  // namespace zs::sql
