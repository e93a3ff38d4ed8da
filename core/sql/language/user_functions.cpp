#include "core/sql/language/user_functions.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/core.h>

#include "core/sql/table_function.h"

namespace zs::sql {
namespace {

constexpr int kTable = -2;

/// Where the statement has each of the declared columns.
std::vector<int> placesOf(const Definition& definition, sqlite3_stmt* statement) {
    std::vector<int> places;
    const std::vector<std::string> names = columnsOf(statement);
    for (const Definition::Column& column : definition.columns) {
        const auto found = std::ranges::find_if(names, [&](const std::string& name) {
            return sqlite3_stricmp(name.c_str(), column.name.value().c_str()) == 0;
        });
        if (found == names.end())
            throw QueryError(fmt::format("the SELECT has no column {}", column.name.text), column.name.origin);
        places.push_back(static_cast<int>(found - names.begin()));
    }
    if (places.empty() && names.size() != 1)
        throw QueryError("the SELECT must have one column", definition.name.origin);
    return places;
}

}  // namespace

void UserFunctions::define(const Definition& definition, bool checks) {
    const std::string name = definition.name.key();
    const bool isVariadic = !definition.parameters.empty() && definition.parameters.back().type.ends_with("...");
    const int count = !definition.columns.empty() ? kTable
                      : isVariadic                ? kAnyCount
                                                  : static_cast<int>(definition.parameters.size());
    if (!definition.replaces && functions_.contains({name, count}))
        throw QueryError(fmt::format("the function {} already exists; use CREATE OR REPLACE", name),
                         definition.name.origin);
    for (const Token& token : definition.body) {
        if (token.kind == Token::Kind::Variable &&
            std::ranges::count(definition.parameters, token.text.substr(1),
                               [](const Definition::Column& each) { return each.name.text; }) == 0)
            throw QueryError(fmt::format("{} is no parameter of {}", token.text, name), token.origin);
    }
    if (checks && !definition.delegates && std::ranges::count(definition.body, name, &Token::key) == 0) {
        const Statement statement = connection_.prepare(definition.body);
        placesOf(definition, statement.get());
    }
    Function& function = functions_[{name, count}] = {definition};
    if (count != kTable)
        return addFunction(connection_.handle(), name, count,
                           [this, &function](sqlite3_context* context, const Arguments& arguments) {
                               callScalar(function, context, arguments);
                           });
    TableFunction table{
        .parameters = definition.parameters.size(),
        .call = [this, &function](const Arguments& arguments) { return callTable(function, arguments); }};
    for (const Definition::Column& column : definition.columns) table.columns.push_back(column.name.value());
    addTableFunction(connection_.handle(), name, std::move(table));
}

void UserFunctions::memoize(const Token& name) {
    const auto found = functions_.lower_bound({name.key(), kAnyCount});
    if (found == functions_.end() || found->first.first != name.key())
        throw QueryError("no such function: " + name.value(), name.origin);
    found->second.results.emplace();
}

void UserFunctions::run(Function& function, const Arguments& arguments,
                        const std::function<void(sqlite3_stmt*)>& take) {
    constexpr int kDeepestCall = 200;
    const Definition& definition = function.definition;
    const absl::Cleanup leave = [this, outer = depth_++] { depth_ = outer; };
    if (depth_ > kDeepestCall) throw Error(fmt::format("functions call each other over {} deep", kDeepestCall));
    try {
        if (definition.delegates) {
            std::string marks;
            for (std::size_t index = 0; index < arguments.size(); ++index) marks += index == 0 ? "?" : ",?";
            if (!function.idle.empty() &&
                sqlite3_bind_parameter_count(function.idle.back().get()) != std::ssize(arguments.raw))
                function.idle.clear();
            if (function.idle.empty())
                function.idle.push_back(
                    connection_.prepare(tokensOf(fmt::format("SELECT {}({})", definition.body[0].text, marks), 0)));
        }
        if (function.idle.empty()) function.idle.push_back(connection_.prepare(definition.body));
        Statement statement = std::move(function.idle.back());
        function.idle.pop_back();
        if (sqlite3_stmt_readonly(statement.get()) == 0) throw Error("a function's body must be a SELECT");
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            const int place = definition.delegates ? static_cast<int>(index) + 1
                              : index < definition.parameters.size()
                                  ? sqlite3_bind_parameter_index(statement.get(),
                                                                 ("$" + definition.parameters[index].name.text).c_str())
                                  : 0;
            if (place > 0) sqlite3_bind_value(statement.get(), place, arguments.raw[index]);
        }
        take(statement.get());
        sqlite3_reset(statement.get());
        function.idle.push_back(std::move(statement));
    } catch (const QueryError& error) {
        const std::string_view message = error.what();
        throw Error(message.ends_with(')') ? error.what()
                                           : fmt::format("{} (in the function {})", message, definition.name.text));
    }
}

void UserFunctions::callScalar(Function& function, sqlite3_context* context, const Arguments& arguments) {
    std::vector<Value> key;
    if (function.results) {
        for (std::size_t index = 0; index < arguments.size(); ++index) key.push_back(arguments[index]);
        if (const auto known = function.results->find(key); known != function.results->end())
            return setResult(context, known->second);
    }
    run(function, arguments, [&](sqlite3_stmt* statement) {
        if (!connection_.step(statement)) return;
        sqlite3_result_value(context, sqlite3_column_value(statement, 0));
        if (function.results) (*function.results)[key] = valueOf(sqlite3_column_value(statement, 0));
        if (connection_.step(statement)) throw QueryError("the SELECT gave more than one row", 0);
    });
}

SharedGrid UserFunctions::callTable(Function& function, const Arguments& arguments) {
    const auto rows = std::make_shared<Grid>(function.definition.columns.size());
    run(function, arguments, [&](sqlite3_stmt* statement) {
        const std::vector<int> places = placesOf(function.definition, statement);
        while (connection_.step(statement)) {
            for (const int place : places) rows->push(valueOf(sqlite3_column_value(statement, place)));
        }
    });
    return rows;
}

}  // namespace zs::sql
