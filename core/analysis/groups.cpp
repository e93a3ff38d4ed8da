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
            case GroupOrder::Count: return static_cast<Nanos>(group.members.size());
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
    Groups result{.grouping = grouping, .metric = found.metric};
    absl::flat_hash_map<Key, std::size_t> numbers;
    Key lastKey;
    Group* group = nullptr;
    const auto take = [&](const Match& match, const ZoneBlock& zones, ZoneIndex i) {
        if (!grouping.values.contains(match.value)) return;
        const ZoneFacts facts{.site = zones.site(i), .note = zones.note(i), .args = zones.args(i)};
        if (const Key key = keyOf(trace, match.zone, facts, grouping); group == nullptr || key != lastKey) {
            const auto [entry, isNew] = numbers.try_emplace(lastKey = key, numbers.size());
            if (isNew) result.groups.push_back({.firstStart = INT64_MAX});
            group = &result.groups[entry->second];
        }
        if (zones.start(i) < group->firstStart) {
            group->first = match.zone;
            group->firstStart = zones.start(i);
        }
        group->total = addDurations(group->total, match.value);
        group->max = std::max(group->max, match.value);
        group->members.add(match.zone);
        result.members.add(match.zone);
    };
    forEachMatch(trace, found.zones.blocks(), found.metric, stop, take);
    for (Group& own : result.groups) {
        own.mean = meanOf(own.total, own.members.size());
        // If no match is inside another, no member is.
        if (found.total != found.values.total()) own.total = totalOf(trace, own.members, found.metric, own.total, stop);
    }
    sortGroups(result.groups, grouping.order);
    return result;
}

}  // namespace zs
