#include "core/model/flows.h"

#include <algorithm>

#include "core/base/search.h"

namespace zs {
namespace {

Table<Flow> sortedBy(BigVector<Flow>& flows, FlowEnd Flow::* end) {
    stableSortBy(flows, end);
    Table<Flow> table;
    for (const Flow& flow : flows) table.push(flow);
    table.settle();
    return table;
}

template <FlowEnd Flow::* End>
std::size_t firstWith(const Table<Flow>& flows, FlowEnd wanted) {
    return partitionPoint<std::size_t>(0, flows.size(), [&](std::size_t i) { return flows[i].*End < wanted; });
}

template <FlowEnd Flow::* End>
std::vector<Flow> matching(const Table<Flow>& flows, FlowEnd wanted, std::size_t limit) {
    std::vector<Flow> found;
    for (std::size_t at = firstWith<End>(flows, wanted);
         at < flows.size() && flows[at].*End == wanted && found.size() < limit; ++at)
        found.push_back(flows[at]);
    return found;
}

}  // namespace

FlowTable::FlowTable(BigVector<Flow> flows)
    : byOrigin_(sortedBy(flows, &Flow::from)), byTarget_(sortedBy(flows, &Flow::to)) {}

std::size_t FlowTable::firstFrom(FlowEnd end) const { return firstWith<&Flow::from>(byOrigin_, end); }

std::size_t FlowTable::firstTo(FlowEnd end) const { return firstWith<&Flow::to>(byTarget_, end); }

std::vector<Flow> FlowTable::leaving(FlowEnd end, std::size_t limit) const {
    return matching<&Flow::from>(byOrigin_, end, limit);
}

std::vector<Flow> FlowTable::arriving(FlowEnd end, std::size_t limit) const {
    return matching<&Flow::to>(byTarget_, end, limit);
}

}  // namespace zs
