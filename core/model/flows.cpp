#include "core/model/flows.h"

#include <algorithm>

#include "core/base/search.h"
#include "core/io/key_order.h"
#include "core/io/parallel.h"

namespace zs {
namespace {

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

FlowTable::FlowTable(std::span<const Flow> flows) {
    const auto sortBy = [&](BigVector<Keyed> order, FlowEnd Flow::* end) {
        for (Keyed& entry : order) entry.key = (flows[entry.index].*end).key();
        sortByKey(order);
        return order;
    };
    const auto fill = [&](Table<Flow>& table, const BigVector<Keyed>& order) {
        for (const Keyed& entry : order) table.push(flows[entry.index]);
        table.settle();
    };
    const BigVector<Keyed> byOrigin =
        sortBy(orderOf(flows.size(), [&](std::size_t index) { return keyOfSigned(flows[index].toTime); }), &Flow::from);
    parallelFor(flows.empty() ? 0 : 2, [&](std::size_t which, std::size_t /*worker*/) {
        if (which == 0) fill(byOrigin_, byOrigin);
        else fill(byTarget_, sortBy(byOrigin, &Flow::to));
    });
}

std::size_t FlowTable::firstFrom(FlowEnd end) const { return firstWith<&Flow::from>(byOrigin_, end); }

std::size_t FlowTable::firstTo(FlowEnd end) const { return firstWith<&Flow::to>(byTarget_, end); }

std::vector<Flow> FlowTable::leaving(FlowEnd end, std::size_t limit) const {
    return matching<&Flow::from>(byOrigin_, end, limit);
}

std::vector<Flow> FlowTable::arriving(FlowEnd end, std::size_t limit) const {
    return matching<&Flow::to>(byTarget_, end, limit);
}

}  // namespace zs
