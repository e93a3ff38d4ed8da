#include "ui/panels/find/group_list.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/widgets/controls.h"

namespace zs::ui {
namespace {

enum InstanceColumn : std::uint8_t { Start, Track, Value };

void sortInstances(const Trace& trace, std::vector<Match>& instances, SortOrder order, const std::stop_token& stop) {
    std::vector<std::pair<Nanos, std::size_t>> keys(instances.size());
    for (std::size_t index = 0; index < instances.size(); ++index) {
        throwIfStopped(stop);
        const Match& match = instances[index];
        const Nanos key = order.column == Value   ? match.value
                          : order.column == Start ? trace.zone(match.zone).start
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
        if (groups.label(trace, groups.groups[index]) != *key.group) continue;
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
    constexpr std::array kGroupNames{"Thread", "User text", "Zone name", "Call stack", "Parent", "None"};
    constexpr std::array kOrderNames{"Order", "Count", "Time", "Mean"};
    const Grouping before = grouping_;
    controlLabel("Group by");
    const bool byArgument = grouping_.by == GroupBy::Argument;
    const float width = std::max(px(100), ImGui::GetContentRegionAvail().x - px(140));
    if (beginDropDown(
            "Group by:", byArgument ? shortKey(trace.strings[grouping_.argument]) : kGroupNames[raw(grouping_.by)],
            width)) {
        for (int by = 0; by < static_cast<int>(kGroupNames.size()); ++by) {
            if (link(-1 - by, kGroupNames[by], {}, by == raw(grouping_.by))) grouping_.by = static_cast<GroupBy>(by);
        }
        const std::span<const StringId> keys = trace.args.keys();
        if (!keys.empty()) ImGui::Separator();
        ImGuiListClipper clipper;
        for (clipper.Begin(static_cast<int>(keys.size())); clipper.Step();) {
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
                if (!link(index, shortKey(trace.strings[keys[index]]), "argument",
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
    controlLabel("Sort by");
    dropDown("Sort by:", kOrderNames, grouping_.order);
}

void GroupList::drawGroups(const Trace& trace, const Listing& listing) {
    const Groups& groups = listing.grouped->groups;
    const std::string title = formatCount(groups.groups.size(), "group");
    const std::array<ListColumn, 4> columns{
        {{title.c_str()}, {"Count", 56, true}, {"Total", 62, true}, {"Mean", 62, true}}};
    const auto clicked = groupTable_.draw(
        "groups", ListTable::heightFor(std::min<std::size_t>(groups.groups.size(), isShortWindow() ? 3 : 5)),
        {.columns = columns,
         .rows = groups.groups.size(),
         .drawRow =
             [&](std::size_t row) {
                 const Group& group = groups.groups[row];
                 ListTable::textCell(groups.label(trace, group));
                 ListTable::figureCell(formatCount(group.count));
                 ListTable::figureCell(formatDuration(group.total));
                 ListTable::figureCell(formatDuration(group.mean));
             },
         .isSelected = [&](std::size_t row) { return row == listing.group; }});
    if (!clicked) return;
    chosenGroup_ =
        clicked == listing.group ? std::nullopt : std::optional(groups.label(trace, groups.groups[*clicked]));
    instanceTable_.scrollToTop();
}

void GroupList::drawInstances(Context& context, const Listing& listing, const char* valueTitle) {
    const Trace& trace = context.trace;
    const std::array<ListColumn, 3> columns{{{"Start", 118}, {"Track"}, {valueTitle, 72, true}}};
    const float height = std::max(ImGui::GetContentRegionAvail().y,
                                  ListTable::heightFor(std::min<std::size_t>(listing.instances.size(), 4)));
    const auto clicked = instanceTable_.draw(
        "instances", height,
        {.columns = columns,
         .rows = listing.instances.size(),
         .drawRow =
             [&](std::size_t row) {
                 const Match& match = listing.instances[row];
                 ListTable::textCell(context.session.timeText(trace.zone(match.zone).start));
                 ListTable::textCell(trackName(trace, trace.lane(match.zone.lane).track()), color::kMuted);
                 ListTable::figureCell(formatDuration(match.value));
             },
         .isSelected = [&](std::size_t row) { return listing.instances[row].zone == context.session.selection.zone; },
         .sort = &order_});
    if (clicked) context.session.goTo(listing.instances[*clicked].zone);
}

}  // namespace zs::ui
