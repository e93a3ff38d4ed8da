#include "core/model/flows.h"

#include <algorithm>

#include "core/base/search.h"

namespace zs {
namespace {

Column<Flow> sortedBy(std::vector<Flow>& flows, ZoneId Flow::* end) {
    std::ranges::stable_sort(flows, {}, end);
    Column<Flow> column;
    for (const Flow& flow : flows) column.push(flow);
    return column;
}

std::vector<Flow> matching(const Column<Flow>& flows, ZoneId Flow::* end, ZoneId zone, std::size_t limit) {
    std::vector<Flow> found;
    auto at = partitionPoint<std::size_t>(0, flows.size(), [&](std::size_t i) { return flows[i].*end < zone; });
    for (; at < flows.size() && flows[at].*end == zone && found.size() < limit; ++at) found.push_back(flows[at]);
    return found;
}

}  // namespace

FlowTable::FlowTable(std::vector<Flow> flows)
    : byOrigin_(sortedBy(flows, &Flow::from)), byTarget_(sortedBy(flows, &Flow::to)) {}

std::vector<Flow> FlowTable::leaving(ZoneId zone, std::size_t limit) const {
    return matching(byOrigin_, &Flow::from, zone, limit);
}

std::vector<Flow> FlowTable::arriving(ZoneId zone, std::size_t limit) const {
    return matching(byTarget_, &Flow::to, zone, limit);
}

}  // namespace zs
