#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include "core/sql/functions/functions.h"
#include "core/sql/table_function.h"

// A graph is a grid with a row for each edge: from, to.
namespace zs::sql {
namespace {

using Node = std::int64_t;

std::span<const std::size_t> edgesAt(const Grid& graph, Node node, std::size_t end = 0) {
    const auto rows = graph.rowsWith(end, node);
    return rows ? *rows : throw Error("the nodes of a graph must be integers");
}

/// Calls `visit(node, edge)` for each edge that leads on from `node`.
template <class Visit>
void forEachNext(const Grid& graph, Node node, Visit visit) {
    for (const std::size_t edge : edgesAt(graph, node)) {
        if (!isNull(graph.at(edge, 1))) visit(graph.integer(edge, 1), edge);
    }
}

/// Each node that the starts reach, and the one that it was reached from.
Grid traverse(const Grid& graph, const Grid& starts, bool isDepthFirst) {
    Grid out(2);
    BigDeque<std::pair<Node, std::optional<Node>>> waiting;
    for (std::size_t row = 0; row < starts.size() && graph.size() > 0; ++row)
        waiting.emplace_back(starts.integer(row, 0), std::nullopt);
    absl::flat_hash_set<Node> seen;
    while (!waiting.empty()) {
        const auto [node, parent] = isDepthFirst ? waiting.back() : waiting.front();
        isDepthFirst ? waiting.pop_back() : waiting.pop_front();
        if (!seen.insert(node).second) continue;
        out.add({node, whole(parent)});
        const std::ptrdiff_t before = std::ssize(waiting);
        forEachNext(graph, node, [&, from = node](Node next, std::size_t) { waiting.emplace_back(next, from); });
        if (isDepthFirst) std::reverse(waiting.begin() + before, waiting.end());
    }
    return out;
}

/// Lists of sources, targets, weights, roots and their budgets, and whether the node that passes a budget counts.
SharedGrid traverseWithin(const Arguments& given) {
    Grid graph(3);
    const auto column = [&](std::size_t list, std::size_t row) {
        return row < given.grid(list)->size() ? given.grid(list)->integer(row, 0) : 0;
    };
    for (std::size_t row = 0; row < given.grid(0)->size(); ++row)
        graph.add({column(0, row), column(1, row), column(2, row)});
    const auto out = std::make_shared<Grid>(3);
    for (std::size_t root = 0; root < given.grid(3)->size() && graph.size() > 0; ++root) {
        std::vector<std::tuple<Node, std::optional<Node>, double>> waiting{{column(3, root), std::nullopt, 0}};
        absl::flat_hash_set<Node> seen;
        for (auto left = static_cast<double>(column(4, root)); !waiting.empty() && left >= 0;) {
            const auto [node, parent, weight] = waiting.back();
            waiting.pop_back();
            if (!seen.insert(node).second) continue;
            left -= weight;
            if (left >= 0 || given.integer(5) != 0) out->add({column(3, root), node, whole(parent)});
            const std::ptrdiff_t before = std::ssize(waiting);
            forEachNext(graph, node, [&, from = node](Node next, std::size_t edge) {
                waiting.emplace_back(next, from, graph.integer(edge, 2));
            });
            std::reverse(waiting.begin() + before, waiting.end());
        }
    }
    return out;
}

/// The nodes that `starts` reach, each after all that it leads to, but for edges that close a circle.
BigVector<Node> inPostOrder(const Grid& graph, std::span<const Node> starts) {
    BigVector<Node> order;
    absl::flat_hash_set<Node> seen;
    BigVector<std::pair<Node, bool>> waiting;
    for (const Node start : starts) waiting.emplace_back(start, false);
    while (!waiting.empty()) {
        const auto [node, isDone] = waiting.back();
        waiting.pop_back();
        if (isDone) order.push_back(node);
        if (isDone || !seen.insert(node).second) continue;
        waiting.emplace_back(node, true);
        forEachNext(graph, node, [&](Node next, std::size_t) { waiting.emplace_back(next, false); });
    }
    return order;
}

/// The last node that every path from the root to each must pass. The third column is the root. This is the method of
/// Cooper, Harvey and Kennedy.
Grid dominators(const Grid& graph) {
    Grid out(2);
    if (graph.size() == 0) return out;
    const BigVector<Node> order = inPostOrder(graph, std::array{graph.integer(0, 2)});
    BigMap<Node, std::size_t> places;
    for (std::size_t place = 0; place < order.size(); ++place) places[order[place]] = place;
    BigVector<std::size_t> above(order.size(), SIZE_MAX);
    above.back() = order.size() - 1;
    for (bool hasChanged = true; std::exchange(hasChanged, false);) {
        for (std::size_t place = order.size() - 1; place-- > 0;) {
            std::size_t common = SIZE_MAX;
            for (const std::size_t edge : edgesAt(graph, order[place], 1)) {
                const auto source = places.find(graph.integer(edge, 0));
                if (source == places.end() || above[source->second] == SIZE_MAX) continue;
                std::size_t other = source->second;
                while (common != SIZE_MAX && common != other)
                    common < other ? common = above[common] : other = above[other];
                common = other;
            }
            hasChanged = std::exchange(above[place], common) != common || hasChanged;
        }
    }
    for (std::size_t place = order.size(); place-- > 0;)
        out.add({order[place], above[place] == place ? Value() : order[above[place]]});
    return out;
}

/// From id, parent and group, to each node with its nearest ancestor of the same group.
Grid partitionTree(const Grid& tree) {
    Grid out(3);
    BigMap<std::int64_t, std::vector<Node>> open;  // by group
    BigVector<std::pair<std::size_t, bool>> waiting;
    absl::flat_hash_set<std::size_t> seen;
    for (std::size_t row = 0; row < tree.size(); ++row) {
        if (isNull(tree.at(row, 1))) waiting.emplace_back(row, false);
    }
    while (!waiting.empty()) {
        const auto [row, isDone] = waiting.back();
        waiting.pop_back();
        std::vector<Node>& own = open[tree.integer(row, 2)];
        if (isDone) own.pop_back();
        if (isDone || !seen.insert(row).second) continue;
        out.add({tree.at(row, 0), own.empty() ? Value() : own.back(), tree.at(row, 2)});
        waiting.emplace_back(row, true);
        for (const std::size_t child : edgesAt(tree, own.emplace_back(tree.integer(row, 0)), 1))
            waiting.emplace_back(child, false);
    }
    return out;
}

/// Passes rows along a graph's edges, through a query that reads them as `$table`. The arguments are the graph, the
/// first rows with a name before each cell, the query and the list of columns. If it `aggregates`, a node's rows all
/// go through the query at once.
Grid scanGraph(Connection& connection, const Arguments& given, bool aggregates) {
    constexpr std::size_t kMostRounds = 1'000'000;
    const SharedGrid graph = given.grid(0);
    const SharedGrid starts = given.grid(1);
    const std::size_t width = starts->width() / 2;
    Grid out(width);
    if (starts->size() == 0) return out;
    std::string columns = "c0 AS id";
    for (std::size_t column = 1; column < width; ++column)
        columns += fmt::format(", c{} AS {}", column, quotedName(toText(starts->at(0, 2 * column))));
    const Statement query = connection.prepare(tokensOf(
        "SELECT * FROM " +
            absl::StrReplaceAll(std::string(given.text(2)),
                                {{"$table", fmt::format("(SELECT {} FROM __intrinsic_table_ptr(?1))", columns)}}),
        0));

    // A node's turn is the longest way to it.
    BigMap<Node, std::size_t> turns;
    BigVector<Node> firstNodes;
    for (std::size_t row = 0; aggregates && row < starts->size(); ++row) firstNodes.push_back(starts->integer(row, 1));
    for (BigVector<Node> order = inPostOrder(*graph, firstNodes); !order.empty(); order.pop_back())
        forEachNext(*graph, order.back(), [&, turn = turns[order.back()] + 1](Node next, std::size_t) {
            turns[next] = std::max(turns[next], turn);
        });
    std::map<std::size_t, Grid> due;
    std::size_t now = 0;
    const auto keep = [&](auto cell) {
        for (std::size_t column = 0; column < width; ++column) out.push(cell(column));
        forEachNext(*graph, out.integer(out.size() - 1, 0), [&](Node next, std::size_t) {
            if (aggregates && turns[next] <= now) throw Error("the graph has a circle");
            Grid& rows = due.try_emplace(aggregates ? turns[next] : now + 1, width).first->second;
            for (std::size_t column = 0; column < width; ++column)
                rows.push(column == 0 ? next : out.at(out.size() - 1, column));
        });
    };
    for (std::size_t row = 0; row < starts->size(); ++row)
        keep([&](std::size_t column) { return starts->at(row, 2 * column + 1); });
    while (!due.empty()) {
        auto entry = due.extract(due.begin());
        now = entry.key();
        if (now > kMostRounds) throw Error("the graph has a circle");
        sqlite3_reset(query.get());
        bindGrid(query.get(), 1, std::make_shared<const Grid>(std::move(entry.mapped())));
        while (connection.step(query.get()))
            keep([&](std::size_t column) {
                return valueOf(sqlite3_column_value(query.get(), static_cast<int>(column)));
            });
    }
    return out;
}

}  // namespace

void addGraphFunctions(Connection& connection) {
    sqlite3* const handle = connection.handle();
    for (const char* name :
         {"__intrinsic_graph_agg", "__intrinsic_array_agg", "__intrinsic_row_dataframe_agg", "repeatedfield"})
        addGridAggregate(handle, name, kAnyCount);
    addGridAggregate(handle, "__intrinsic_dominator_tree", 3, dominators);
    addGridAggregate(handle, "__intrinsic_structural_tree_partition", 3, partitionTree);
    for (const bool second : {false, true}) {
        addGridFunction(handle, second ? "__intrinsic_dfs" : "__intrinsic_bfs", 2,
                        [=](const Arguments& given) { return traverse(*given.grid(0), *given.grid(1), second); });
        addGridFunction(handle, second ? "__intrinsic_graph_aggregating_scan" : "__intrinsic_graph_scan", 4,
                        [=, &connection](const Arguments& given) { return scanGraph(connection, given, second); });
    }
    addTableFunction(handle, "__intrinsic_dfs_weight_bounded",
                     {{"root_node_id", "node_id", "parent_node_id"}, 6, traverseWithin});
}

}  // namespace zs::sql
