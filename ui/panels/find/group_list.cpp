#include "ui/panels/find/group_list.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/report/tables.h"
#include "ui/widgets/controls.h"

namespace zs::ui {

Groups GroupList::group(const Trace& trace, const GroupKey& key, const std::stop_token& stop) {
    return groupMatches(trace, *key.matches, key.grouping, stop);
}

GroupList::Listing GroupList::list(const Trace& trace, const ListKey& key, const std::stop_token& stop) {
    using enum MatchOrder::By;
    const Groups& groups = *key.groups;
    Listing listing{.groups = key.groups};
    for (std::size_t index = 0; key.group && !listing.group && index < groups.groups.size(); ++index) {
        throwIfStopped(stop);
        if (report::groupLabel(trace, groups, groups.groups[index]) != *key.group) continue;
        listing.group = index;
        listing.values = distributionOf(trace, listing.zones(), groups.metric, stop);
    }
    const MatchOrder order{key.order.key == "value_ns" ? Value
                           : key.order.key == "ts_ns"  ? Start
                                                       : Track,
                           key.order.descending};
    listing.instances = firstMatches(trace, listing.zones(), groups.metric, order, key.most, stop);
    return listing;
}

std::shared_ptr<const GroupList::Listing> GroupList::update(Context& context,
                                                            const std::shared_ptr<const Matches>& matches,
                                                            TimeRange values) {
    grouping_.values = values;
    const auto& grouped = context.derive(grouped_, {matches, grouping_}, group);
    return grouped ? context.derive(listing_, {grouped, chosenGroup_, order_, most_}, list) : nullptr;
}

void GroupList::draw(Context& context, const Listing& listing, const char* valueTitle) {
    drawControls(context.trace);
    if (listing.groups->grouping.by != GroupBy::None) drawGroups(context.trace, listing);
    if (listing.instances.size() < listing.zones().size()) {
        controlLabel(tr("The first {} in this order", formatCount(listing.instances.size())));
        if (button("", tr("List more"), tr("Ten times as many"))) most_ = 10 * listing.instances.size();
    }
    drawInstances(context, listing.instances, valueTitle);
}

void GroupList::drawLongest(Context& context, std::span<const Match> longest) {
    if (!longest.empty() && order_ == SortOrder{"value_ns", true}) drawInstances(context, longest, tr("Time"));
}

void GroupList::drawControls(const Trace& trace) {
    constexpr std::array kGroupNames{translatable("Thread"),     translatable("User text"), translatable("Zone name"),
                                     translatable("Call stack"), translatable("Parent"),    translatable("None")};
    constexpr std::array kOrderNames{translatable("Order"), translatable("Count"), translatable("Time"),
                                     translatable("Mean")};
    const Grouping before = grouping_;
    controlLabel(tr("Group by"));
    const bool byArgument = grouping_.by == GroupBy::Argument;
    const float width = std::max(px(100), ImGui::GetContentRegionAvail().x - px(140));
    if (beginDropDown(
            "Group by:", byArgument ? shortKey(trace.strings[grouping_.argument]) : tr(kGroupNames[raw(grouping_.by)]),
            width)) {
        for (int by = 0; by < static_cast<int>(kGroupNames.size()); ++by) {
            if (link(-1 - by, tr(kGroupNames[by]), {}, by == raw(grouping_.by)))
                grouping_.by = static_cast<GroupBy>(by);
        }
        const std::span<const StringId> keys = trace.args.keys();
        if (!keys.empty()) ImGui::Separator();
        ImGuiListClipper clipper;
        for (clipper.Begin(static_cast<int>(keys.size())); clipper.Step();) {
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
                if (!link(index, shortKey(trace.strings[keys[index]]), tr("argument"),
                          byArgument && keys[index] == grouping_.argument))
                    continue;
                grouping_.by = GroupBy::Argument;
                grouping_.argument = keys[index];
            }
        }
        ImGui::EndCombo();
    }
    if (grouping_ != before) chosenGroup_.reset();
    if (grouping_.by == GroupBy::None) return;
    ImGui::SameLine();
    controlLabel(tr("Sort by"));
    dropDown("Sort by:", kOrderNames, grouping_.order);
}

void GroupList::drawGroups(const Trace& trace, const Listing& listing) {
    const Groups& groups = *listing.groups;
    const ListColumn label{.key = "group", .title = tr.counted(groups.groups.size(), "group")};
    const auto isChosen = [&](std::size_t row) { return row == listing.group; };
    const auto clicked = groupTable_.draw(
        "groups", ListTable::heightFor(groups.groups.size(), isShortWindow() ? 3 : 5),
        {report::groupTable(trace, groups), {label, {"count", 56}, {"total_ns", 62}, {"mean_ns", 62}}, isChosen});
    if (!clicked) return;
    if (clicked == listing.group) chosenGroup_.reset();
    else chosenGroup_ = report::groupLabel(trace, groups, groups.groups[*clicked]);
    instanceTable_.scrollToTop();
}

void GroupList::drawInstances(Context& context, std::span<const Match> instances, const char* valueTitle) {
    report::ResultTable table = report::matchTable(context.trace, instances);
    table.column("value_ns").title = valueTitle;
    const float height = std::max(ImGui::GetContentRegionAvail().y, ListTable::heightFor(instances.size(), 4));
    const auto isSelected = [&](std::size_t row) { return instances[row].zone == context.session.selection.zone; };
    const auto clicked = instanceTable_.draw("instances", height,
                                             {.table = table,
                                              .columns = {{"ts_ns", 118}, mutedColumn("track"), {"value_ns", 72}},
                                              .isSelected = isSelected,
                                              .sort = &order_});
    if (clicked) context.session.goTo(instances[*clicked].zone);
}

}  // namespace zs::ui
