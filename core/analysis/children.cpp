#include "core/analysis/children.h"

#include <algorithm>
#include <map>

#include "core/base/error.h"

namespace zs {

std::vector<ChildGroup> groupChildren(const Trace& trace, ZoneId parent, const std::stop_token& stop) {
    struct Growing {
        ChildGroup group;
        Nanos longest = -1;
    };
    std::map<SiteId, Growing> bySite;
    const ZoneRun children = trace.childrenOf(parent);
    for (ZoneId id{children.lane, children.first}; id.index < children.last; ++id.index) {
        throwIfStopped(stop);
        const Zone child = trace.zone(id);
        auto& [group, longest] = bySite[child.facts.site];
        group.site = child.facts.site;
        ++group.count;
        if (!child.unfinished) group.total += child.duration;
        if (child.duration > longest) group.longest = id;
        longest = std::max(longest, child.duration);
    }
    std::vector<ChildGroup> groups;
    groups.reserve(bySite.size());
    for (const auto& entry : bySite) groups.push_back(entry.second.group);
    std::ranges::stable_sort(groups, std::greater(), &ChildGroup::total);
    return groups;
}

}  // namespace zs
