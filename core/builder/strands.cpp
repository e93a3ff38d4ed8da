#include "core/builder/strands.h"

#include <algorithm>
#include <span>

#include "core/builder/row_allocator.h"

namespace zs {

std::vector<Intervals::List> interleave(std::vector<Intervals::List> strands) {
    if (strands.size() <= 1) return strands;
    Intervals::List& all = strands.front();
    for (const Intervals::List& strand : std::span(strands).subspan(1))
        all.insert(all.end(), strand.begin(), strand.end());
    stableSort(all, Intervals::Interval::before);
    strands.resize(1);
    return strands;
}

std::vector<Intervals::List> shareRows(std::vector<Intervals::List> strands, const Intervals& details) {
    if (strands.size() <= 1) return strands;
    struct Tree {
        TimeRange time;
        std::span<const Intervals::Interval> zones;
    };
    BigVector<Tree> trees;
    for (const Intervals::List& strand : strands) {
        for (const Intervals::Interval& zone : strand) {
            if (&zone == strand.data() || (zone.start >= trees.back().time.end && details.enclosing(zone) == 0))
                trees.push_back({{zone.start, zone.end}, {&zone, &zone}});
            Tree& tree = trees.back();
            tree.time.end = std::max(tree.time.end, zone.end);
            tree.zones = {tree.zones.data(), tree.zones.size() + 1};
        }
    }
    stableSortBy(trees, [](const Tree& tree) { return std::pair(tree.time.start, tree.time.end); });

    std::vector<Intervals::List> rows;
    RowAllocator allocator;
    for (const Tree& tree : trees) {
        const std::size_t row = allocator.place(tree.time);
        if (row == rows.size()) rows.emplace_back();
        rows[row].insert(rows[row].end(), tree.zones.begin(), tree.zones.end());
    }
    return rows;
}

}  // namespace zs
