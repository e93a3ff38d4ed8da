#include <absl/container/flat_hash_set.h>

#include "core/sql/functions/functions.h"
#include "core/sql/table_function.h"

namespace zs::sql {
namespace {

/// How to go on from a slice: which end of a flow it is, and which relatives count as it does.
struct Way {
    const char* flows;
    const char* relatives;
};
constexpr Way kForwards{"SELECT id, slice_out, slice_in, slice_in FROM flow WHERE slice_out = ?",
                        "SELECT id FROM descendant_slice(?)"};
constexpr Way kBackwards{"SELECT id, slice_out, slice_in, slice_out FROM flow WHERE slice_in = ?",
                         "SELECT id FROM ancestor_slice(?)"};

void followFlows(Connection& connection, const Way& way, bool withRelatives, std::int64_t start, Grid& out) {
    const Statement flows = connection.prepare(tokensOf(way.flows, 0));
    const Statement relatives = connection.prepare(tokensOf(way.relatives, 0));
    absl::flat_hash_set<std::int64_t> seen{start};
    // Each is a slice, and whether its relatives are still to be looked at.
    for (std::deque<std::pair<std::int64_t, bool>> waiting{{start, withRelatives}}; !waiting.empty();
         waiting.pop_front()) {
        const auto visit = [&](sqlite3_stmt* statement, int column, bool isFlow) {
            sqlite3_reset(statement);
            sqlite3_bind_int64(statement, 1, waiting.front().first);
            while (connection.step(statement)) {
                const auto cell = [&](int place) {
                    return static_cast<std::int64_t>(sqlite3_column_int64(statement, place));
                };
                if (isFlow) out.add({cell(0), cell(1), cell(2), {}, {}});
                if (seen.insert(cell(column)).second) waiting.emplace_back(cell(column), isFlow && withRelatives);
            }
        };
        if (waiting.front().second) visit(relatives.get(), 0, false);
        visit(flows.get(), 3, true);
    }
}

}  // namespace

void addFlowFunctions(Connection& connection) {
    const auto add = [&](const char* name, const std::vector<Way>& ways) {
        addTableFunction(
            connection.handle(), name,
            {{"id", "slice_out", "slice_in", "trace_id", "arg_set_id"}, 1, [&connection, ways](const Arguments& given) {
                 const auto out = std::make_shared<Grid>(5);
                 for (const Way& way : given.hasNull() ? std::vector<Way>() : ways)
                     followFlows(connection, way, ways.size() == 1, given.integer(0), *out);
                 return out;
             }});
    };
    add("following_flow", {kForwards});
    add("preceding_flow", {kBackwards});
    add("directly_connected_flow", {kBackwards, kForwards});
}

}  // namespace zs::sql
