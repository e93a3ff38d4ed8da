#include "core/analysis/groups.h"

#include <absl/container/flat_hash_map.h>
#include <xxhash.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/model/labels.h"

namespace zs {
namespace {

/// A kind of value and the value. The default key is the group of zones that have none.
using Key = std::pair<std::uint8_t, std::uint64_t>;

Key textKey(const Trace& trace, const ZoneFacts& facts) {
    if (const StringId text = trace.note(facts.note).text; text != StringId::Empty) return {1, raw(text)};
    if (facts.args == ArgsId::None) return {};
    const std::string text = argsText(trace, facts.args);
    return {2, XXH3_64bits(text.data(), text.size())};
}

Key keyOf(const Trace& trace, ZoneId id, const ZoneFacts& facts, const Grouping& grouping) {
    const ZoneNote& note = trace.note(facts.note);
    switch (grouping.by) {
        case GroupBy::Thread: return {1, raw(trace.threadOf(id.lane, facts.note))};
        case GroupBy::Text: return textKey(trace, facts);
        case GroupBy::Name: return {1, raw(trace.site(note.label != SiteId::None ? note.label : facts.site).name)};
        case GroupBy::CallStack: return {1, raw(note.stack)};
        case GroupBy::Parent: {
            const auto parent = trace.parentOf(id);
            return parent ? Key{1, raw(trace.zone(*parent).facts.site)} : Key{};
        }
        case GroupBy::Argument: {
            const auto value = trace.args.find(facts.args, grouping.argument);
            return value ? Key{raw(value->type) + 1, value->bits} : Key{};
        }
        case GroupBy::None: break;
    }
    return {};
}

void sortGroups(std::vector<Group>& groups, GroupOrder order) {
    const auto weight = [&](const Group& group) -> Nanos {
        switch (order) {
            case GroupOrder::Count: return static_cast<Nanos>(group.count);
            case GroupOrder::Total: return group.total;
            case GroupOrder::Mean: return group.mean;
            default: return 0;
        }
    };
    std::ranges::sort(groups, {},
                      [&](const Group& group) { return std::tuple(-weight(group), group.firstStart, group.first); });
}

}  // namespace

Groups groupMatches(const Trace& trace, const Matches& found, const Grouping& grouping, const std::stop_token& stop) {
    const std::span<const Match> matches = found.zones;
    Groups result{.grouping = grouping};
    absl::flat_hash_map<Key, std::uint32_t> numbers;
    std::vector<std::uint32_t> groupOf;
    for (const Match& match : matches) {
        if (!grouping.values.contains(match.value)) continue;
        throwIfStopped(stop);
        const Zone zone = trace.zone(match.zone);
        const auto [entry, isNew] = numbers.try_emplace(keyOf(trace, match.zone, zone.facts, grouping),
                                                        static_cast<std::uint32_t>(numbers.size()));
        if (isNew) result.groups.emplace_back();
        Group& group = result.groups[entry->second];
        if (isNew || zone.start < group.firstStart) {
            group.first = match.zone;
            group.firstStart = zone.start;
        }
        group.total = addDurations(group.total, match.value);
        ++group.count;
        groupOf.push_back(entry->second);
    }

    std::vector<std::size_t> next;
    std::size_t begin = 0;
    for (Group& group : result.groups) {
        next.push_back(group.begin = begin);
        begin += group.count;
    }
    result.members.resize(groupOf.size());
    auto number = groupOf.begin();
    for (const Match& match : matches) {
        if (grouping.values.contains(match.value)) result.members[next[*number++]++] = match;
    }
    for (Group& group : result.groups) {
        group.mean = meanOf(group.total, group.count);
        // If no match is inside another, no member is.
        if (found.total != found.values.total())
            group.total = totalOf(trace, result.membersOf(group), found.metric, stop);
    }
    sortGroups(result.groups, grouping.order);
    return result;
}

}  // namespace zs
