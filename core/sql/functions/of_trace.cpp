// The functions that read the trace.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/base/numbers.h"
#include "core/sql/callable.h"
#include "core/sql/functions/functions.h"

namespace zs::sql {
namespace {

void extractArg(const Catalog& catalog, sqlite3_context* context, const Arguments& given) {
    if (given.hasNull()) return;
    if (sqlite3_value_numeric_type(given.raw[0]) != SQLITE_INTEGER)
        throw Error("EXTRACT_ARG takes an arg_set_id and then a key");
    const std::string_view wanted = given.text(1);
    for (const NamedArg& arg : catalog.argsOf(static_cast<std::uint64_t>(given.integer(0)))) {
        if (arg.key == wanted && arg.value.type != ArgType::Null) return setResult(context, catalog.valueOf(arg.value));
    }
}

/// Keys such as `a.b[2]` become objects and lists again.
Value argsAsJson(const Catalog& catalog, std::uint64_t set) {
    constexpr std::size_t kDeepest = 100;
    nlohmann::ordered_json all = nlohmann::ordered_json::object();
    for (const NamedArg& arg : catalog.argsOf(set)) {
        nlohmann::ordered_json* place = &all;
        std::string_view rest = arg.key;
        for (std::size_t depth = 0; !rest.empty() && depth < kDeepest; ++depth) {
            const std::string_view part = rest.substr(0, rest.find_first_of(".[", 1));
            rest.remove_prefix(part.size());
            const auto index = part[0] == '[' ? parseWhole<std::size_t>(part.substr(1, part.size() - 2)) : std::nullopt;
            if (index && *index <= place->size() && (place->is_array() || place->is_null())) place = &(*place)[*index];
            else if (place->is_object() || place->is_null())
                place = &(*place)[std::string(part.substr(part[0] == '.' ? 1 : 0))];
        }
        if (arg.value.type == ArgType::Bool) *place = arg.value.bits != 0;
        else if (arg.value.type == ArgType::Unsigned) *place = arg.value.bits;
        else
            std::visit(
                [&]<class T>(const T& value) {
                    if constexpr (!std::is_same_v<T, std::monostate>) *place = value;
                },
                catalog.valueOf(arg.value));
    }
    return all.dump();
}

}  // namespace

void addTraceFunctions(sqlite3* connection, Catalog& catalog) {
    addFunction(connection, "extract_arg", 2,
                [&](sqlite3_context* context, const Arguments& given) { extractArg(catalog, context, given); });
    addValueFunction(connection, "__intrinsic_arg_set_to_json", 1, [&](const Arguments& given) {
        return argsAsJson(catalog, static_cast<std::uint64_t>(given.integer(0)));
    });
    // For a table that Perfetto has and we cannot fill. It is truly empty only if the trace has no such packets.
    addValueFunction(connection, "_refuse_if_skipped", 1, [&](const Arguments& given) {
        for (const Problem& problem : catalog.trace.problems.list()) {
            if (problem.message.find(given.text(0)) != std::string::npos)
                throw Error(fmt::format("this needs {}, which Zonescope does not read", given.text(0)));
        }
        return whole(0);
    });
    const TimeRange bounds = catalog.trace.bounds;
    for (const auto& [name, value] :
         {std::pair("trace_start", bounds.start), {"trace_end", bounds.end}, {"trace_dur", bounds.length()}})
        addValueFunction(connection, name, 0, [own = value](const Arguments&) { return Value(own); });
}

}  // namespace zs::sql
