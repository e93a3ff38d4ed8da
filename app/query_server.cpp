#include "app/query_server.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/io/mapped_file.h"

namespace zs::app {
namespace {

std::string jsonLine(const nlohmann::json& json) {
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string jsonCell(const sql::Value& cell) {
    if (const auto text = sql::textIn(cell)) return jsonLine(*text);
    if (const auto integer = sql::integerIn(cell)) return std::to_string(*integer);
    const std::optional<double> real = sql::numberIn(cell);
    // JSON has no infinity, and readers make one of a number that is too large.
    return !real ? "null" : !std::isinf(*real) ? jsonLine(*real) : *real > 0 ? "9e999" : "-9e999";
}

nlohmann::json answerTo(Console& console, sql::Database& database, const std::string& script) try {
    database.run(script, [&](const sql::Rows& rows) {
        console.out << jsonLine({{"columns", rows.columns}}) << '\n';
        for (std::vector<sql::Value> row; console.out && rows.next(row); console.out << "]\n") {
            for (const sql::Value& cell : row) console.out << (&cell == row.data() ? '[' : ',') << jsonCell(cell);
        }
    });
    for (const auto& file : console.mappedFiles) {
        if (!file->damage().empty()) throw Error(file->damage());
    }
    return {{"ready", true}};
} catch (const sql::QueryError& error) {
    return {{"error", error.what()}, {"line", sql::placeIn(script, error.offset).number}};
}

}  // namespace

void serveQueries(Console& console, sql::Database& database) {
    console.out << jsonLine({{"ready", true}}) << '\n' << std::flush;
    for (std::string line; console.out && std::getline(console.in, line);) {
        const nlohmann::json script = nlohmann::json::parse(line, nullptr, false);
        if (!script.is_string()) throw UsageError("with --serve, each line of input is SQL as a JSON string");
        console.out << jsonLine(answerTo(console, database, script.get<std::string>())) << '\n' << std::flush;
    }
}

}  // namespace zs::app
