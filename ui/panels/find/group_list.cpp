#include "ui/panels/find/group_list.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/report/tables.h"
#include "ui/widgets/controls.h"

namespace zs::ui {
namespace {

/// By plain numbers, since there may be tens of millions: report::sortRows() would take several times the memory.
void sortInstances(const Trace& trace, std::vector<Match>& instances, const SortOrder& order,
                   const std::stop_token& stop) {
    const bool byValue = order.key == "value_ns";
    const bool byStart = order.key == "ts_ns";
    std::vector<std::pair<Nanos, std::size_t>> keys(instances.size());
    for (std::size_t index = 0; index < instances.size(); ++index) {
        throwIfStopped(stop);
        const Match& match = instances[index];
        const Nanos key = byValue   ? match.value
                          : byStart ? trace.zone(match.zone).start
                                    : raw(trace.lane(match.zone.lane).track());
        keys[index] = {order.descending ? -key : key, index};
    }
    std::sort(keys.begin(), keys.end());
    std::vector<Match> sorted(instances.size());
    std::ranges::transform(keys, sorted.begin(), [&](const auto& key) { return instances[key.second]; });
    instances = std::move(sorted);
}

}  // namespace

GroupList::Grouped GroupList::group(const Trace& trace, const GroupKey& key, const std::stop_token& stop) {
    Grouped result{.groups = groupMatches(trace, *key.matches, key.grouping, stop)};
    for (const Match& match : key.matches->zones) {
        if (key.grouping.values.contains(match.value)) result.zones.push_back(match.zone);
    }
    return result;
}

GroupList::Listing GroupList::list(const Trace& trace, const ListKey& key, const std::stop_token& stop) {
    const Groups& groups = key.grouped->groups;
    Listing listing{.grouped = key.grouped};
    std::span<const Match> members = groups.members;
    for (std::size_t index = 0; key.group && !listing.group && index < groups.groups.size(); ++index) {
        throwIfStopped(stop);
        if (report::groupLabel(trace, groups, groups.groups[index]) != *key.group) continue;
        listing.group = index;
        members = groups.membersOf(groups.groups[index]);
        listing.values = distributionOf(members);
        for (const Match& match : members) listing.zones.push_back(match.zone);
    }
    listing.instances.assign(members.begin(), members.end());
    sortInstances(trace, listing.instances, key.order, stop);
    return listing;
}

std::shared_ptr<const GroupList::Listing> GroupList::update(Context& context,
                                                            const std::shared_ptr<const Matches>& matches,
                                                            TimeRange values) {
    grouping_.values = values;
    const auto& grouped = context.derive(grouped_, {matches, grouping_}, group);
    return grouped ? context.derive(listing_, {grouped, chosenGroup_, order_}, list) : nullptr;
}

void GroupList::draw(Context& context, const Listing& listing, const char* valueTitle) {
    drawControls(context.trace);
    if (listing.grouped->groups.grouping.by != GroupBy::None) drawGroups(context.trace, listing);
    drawInstances(context, listing, valueTitle);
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
    const Groups& groups = listing.grouped->groups;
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

void GroupList::drawInstances(Context& context, const Listing& listing, const char* valueTitle) {
    report::ResultTable table = report::matchTable(context.trace, listing.instances);
    table.column("value_ns").title = valueTitle;
    const float height = std::max(ImGui::GetContentRegionAvail().y, ListTable::heightFor(listing.instances.size(), 4));
    const auto isSelected = [&](std::size_t row) {
        return listing.instances[row].zone == context.session.selection.zone;
    };
    const auto clicked = instanceTable_.draw("instances", height,
                                             {.table = table,
                                              .columns = {{"ts_ns", 118}, mutedColumn("track"), {"value_ns", 72}},
                                              .isSelected = isSelected,
                                              .sort = &order_});
    if (clicked) context.session.goTo(listing.instances[*clicked].zone);
}

}  // namespace zs::ui
