#include "core/sql/callable.h"

#include <fmt/core.h>

#include "core/sql/callback.h"
#include "core/sql/sqlite_values.h"

namespace zs::sql {
namespace {

constexpr int kPure = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
constexpr const char* kGridType = "grid";

using Call = std::function<void(sqlite3_context*, const Arguments&)>;
using Finish = Grid (*)(const Grid&);

template <class T>
void destroy(void* object) noexcept {
    delete static_cast<T*>(object);
}

void giveGrid(sqlite3_context* context, SharedGrid grid) {
    sqlite3_result_pointer(context, new SharedGrid(std::move(grid)), kGridType, destroy<SharedGrid>);
}

void dispatch(sqlite3_context* context, int count, sqlite3_value** values) {
    (*static_cast<Call*>(sqlite3_user_data(context)))(context, {values, count});
}

void collectRow(sqlite3_context* context, int count, sqlite3_value** values) {
    auto** const slot = static_cast<Grid**>(sqlite3_aggregate_context(context, sizeof(void*)));
    if (slot == nullptr) throw std::bad_alloc();
    if (*slot == nullptr) *slot = new Grid(static_cast<std::size_t>(count));
    for (sqlite3_value* value : std::span(values, values + count)) (*slot)->push(valueOf(value));
}

void finishRows(sqlite3_context* context) {
    auto** const slot = static_cast<Grid**>(sqlite3_aggregate_context(context, 0));
    const SharedGrid rows(slot != nullptr && *slot != nullptr ? *slot : new Grid());
    const Finish finish = *static_cast<Finish*>(sqlite3_user_data(context));
    giveGrid(context, finish != nullptr ? std::make_shared<const Grid>(finish(*rows)) : rows);
}

}  // namespace

Value Arguments::operator[](std::size_t index) const { return valueOf(raw[index]); }

bool Arguments::hasNull() const {
    return std::ranges::any_of(raw, [](sqlite3_value* value) { return sqlite3_value_type(value) == SQLITE_NULL; });
}

std::string_view Arguments::text(std::size_t index) const {
    const auto* const bytes = reinterpret_cast<const char*>(sqlite3_value_text(raw[index]));
    return bytes == nullptr ? "" : std::string_view(bytes, bytes + sqlite3_value_bytes(raw[index]));
}

SharedGrid Arguments::grid(std::size_t index) const {
    static const SharedGrid kEmpty = std::make_shared<const Grid>();
    const void* const pointer = sqlite3_value_pointer(raw[index], kGridType);
    return pointer != nullptr ? *static_cast<const SharedGrid*>(pointer) : kEmpty;
}

void addFunction(sqlite3* connection, const std::string& name, int count, Call call) {
    if (sqlite3_create_function_v2(connection, name.c_str(), count, kPure, new Call(std::move(call)),
                                   guardedFunction<dispatch>, nullptr, nullptr, destroy<Call>) != SQLITE_OK)
        throw Error("the function " + name + " has too long a name, or too many parameters");
}

void addValueFunction(sqlite3* connection, const std::string& name, int count,
                      std::function<Value(const Arguments&)> call) {
    addFunction(connection, name, count,
                [call = std::move(call)](sqlite3_context* context, const Arguments& arguments) {
                    if (!arguments.hasNull()) setResult(context, call(arguments));
                });
}

void addGridFunction(sqlite3* connection, const std::string& name, int count,
                     std::function<Grid(const Arguments&)> call) {
    addFunction(connection, name, count,
                [name, call = std::move(call)](sqlite3_context* context, const Arguments& arguments) {
                    // The result lasts as long as the last grid that it was made from, which SQLite works out only once
                    // if it can.
                    SharedGrid keeper;
                    std::string key = name;
                    for (std::size_t index = 0; index < arguments.size(); ++index) {
                        const SharedGrid grid = arguments.grid(index);
                        key += fmt::format("|{}|{}", grid->serial, arguments.text(index));
                        if (grid->size() > 0) keeper = grid;
                    }
                    if (!keeper) return giveGrid(context, std::make_shared<const Grid>(call(arguments)));
                    if (keeper->derived.first != key)
                        keeper->derived = {key, std::make_shared<const Grid>(call(arguments))};
                    giveGrid(context, keeper->derived.second);
                });
}

void addGridAggregate(sqlite3* connection, const std::string& name, int count, Finish finish) {
    sqlite3_create_function_v2(connection, name.c_str(), count, kPure, static_cast<void*>(new Finish(finish)), nullptr,
                               guardedFunction<collectRow>, guardedFunction<finishRows>, destroy<Finish>);
}

void bindGrid(sqlite3_stmt* statement, int parameter, SharedGrid grid) {
    sqlite3_bind_pointer(statement, parameter, new SharedGrid(std::move(grid)), kGridType, destroy<SharedGrid>);
}

}  // namespace zs::sql
