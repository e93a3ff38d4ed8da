#include "core/model/flows.h"

#include <algorithm>

#include "core/base/search.h"

namespace zs {
namespace {

Column<Flow> sortedBy(std::vector<Flow>& flows, FlowEnd Flow::* end) {
    std::ranges::stable_sort(flows, {}, end);
    Column<Flow> column;
    for (const Flow& flow : flows) column.push(flow);
    return column;
}

std::size_t firstWith(const Column<Flow>& flows, FlowEnd Flow::* end, FlowEnd wanted) {
    return partitionPoint<std::size_t>(0, flows.size(), [&](std::size_t i) { return flows[i].*end < wanted; });
}

std::vector<Flow> matching(const Column<Flow>& flows, FlowEnd Flow::* end, FlowEnd wanted, std::size_t limit) {
    std::vector<Flow> found;
    for (std::size_t at = firstWith(flows, end, wanted);
         at < flows.size() && flows[at].*end == wanted && found.size() < limit; ++at)
        found.push_back(flows[at]);
    return found;
}

}  // namespace

FlowTable::FlowTable(std::vector<Flow> flows)
    : byOrigin_(sortedBy(flows, &Flow::from)), byTarget_(sortedBy(flows, &Flow::to)) {}

std::size_t FlowTable::firstFrom(FlowEnd end) const { return firstWith(byOrigin_, &Flow::from, end); }

std::vector<Flow> FlowTable::leaving(FlowEnd end, std::size_t limit) const {
    return matching(byOrigin_, &Flow::from, end, limit);
}

std::vector<Flow> FlowTable::arriving(FlowEnd end, std::size_t limit) const {
    return matching(byTarget_, &Flow::to, end, limit);
}

}  // namespace zs
