#pragma once

#include "core/analysis/groups.h"
#include "ui/context.h"
#include "ui/widgets/list_table.h"

namespace zs::ui {

/// The bottom of Find zone: the found zones in groups, and the instances of one group or of all.
class GroupList {
public:
    struct Listing {
        std::shared_ptr<const Groups> groups;
        std::optional<std::size_t> group;
        std::vector<Match> instances;  ///< The first of zones(), in the table's order.
        Distribution values;  ///< Of the chosen group.

        [[nodiscard]] const ZoneSet& zones() const { return group ? groups->groups[*group].members : groups->members; }
    };

    /// Brings the groups up to date for the matches whose value is in `values`. Null before the first.
    std::shared_ptr<const Listing> update(Context& context, const std::shared_ptr<const Matches>& matches,
                                          TimeRange values);
    /// Draws what update() returned. `valueTitle` names the metric.
    void draw(Context& context, const Listing& listing, const char* valueTitle);
    /// The top of the list, while the rest is still to come.
    void drawLongest(Context& context, std::span<const Match> longest);

private:
    static constexpr std::size_t kListedAtFirst = 100'000;

    struct GroupKey {
        std::shared_ptr<const Matches> matches;
        Grouping grouping;
        bool operator==(const GroupKey&) const = default;
    };
    struct ListKey {
        std::shared_ptr<const Groups> groups;
        std::optional<std::string> group;
        SortOrder order;
        std::size_t most = 0;
        bool operator==(const ListKey&) const = default;
    };

    static Groups group(const Trace& trace, const GroupKey& key, const std::stop_token& stop);
    static Listing list(const Trace& trace, const ListKey& key, const std::stop_token& stop);
    void drawControls(const Trace& trace);
    void drawGroups(const Trace& trace, const Listing& listing);
    void drawInstances(Context& context, std::span<const Match> instances, const char* valueTitle);

    Grouping grouping_;
    std::optional<std::string> chosenGroup_;  // by label, so that it outlasts a new order or selection
    SortOrder order_{"value_ns", true};
    std::size_t most_ = kListedAtFirst;
    Computed<GroupKey, Groups> grouped_;
    Computed<ListKey, Listing> listing_;
    ListTable groupTable_;
    ListTable instanceTable_;
};

}  // namespace zs::ui
