#include "core/analysis/search.h"

#include <algorithm>

#include "core/analysis/scan.h"
#include "core/analysis/text_match.h"
#include "core/base/numbers.h"
#include "core/io/memory.h"

namespace zs {

SearchHits searchTrace(const Trace& trace, const std::string& text, const std::stop_token& stop) {
    const TextMatcher matcher({.text = text});
    std::vector<bool> matches(trace.strings.size());
    for (std::uint32_t id = 1; id < matches.size(); ++id) {
        throwIfStopped(stop);
        matches[id] = matcher(trace.strings[StringId{id}]);
    }
    const auto has = [&](StringId id) { return matches[raw(id)]; };
    // All of a format's keys start alike, so only the rest of a key counts.
    std::vector<StringId> keys;
    std::ranges::copy_if(trace.args.keys(), std::back_inserter(keys),
                         [&](StringId key) { return matcher(shortKey(trace.strings[key])); });
    const std::optional<std::int64_t> integer = parseWhole<std::int64_t>(text);
    const std::optional<double> real = parseReal(text);
    const auto anyArgIn = [&](ArgsId args) {
        return args != ArgsId::None && std::ranges::any_of(trace.args.list(args), [&](const Arg& arg) -> bool {
                   if (std::ranges::find(keys, arg.key) != keys.end()) return true;
                   if (arg.value.type == ArgType::Text) return has(static_cast<StringId>(arg.value.bits));
                   return arg.value.type == ArgType::Int ? integer && arg.value == ArgValue::ofInt(*integer)
                                                         : real && arg.value.number() == real;
               });
    };

    std::vector<SiteId> sites;
    std::uint64_t named = 0;
    for (std::uint32_t id = 1; id < trace.sites.size(); ++id) {
        if (has(trace.sites[id].name)) named += trace.names.totals(sites.emplace_back(SiteId{id})).count;
    }
    requireMemory(named * 3 * sizeof(SearchHits::Hit), "Type more of the name.");
    const bool hasOnlyNames = trace.args.keys().empty() && trace.notes.size() == 1;

    SearchHits found;
    scanBlocks(trace, hasOnlyNames ? trace.names.blocksOf(sites) : allBlocks(trace), kAllTime, stop,
               [&](ZoneId first, const ZoneBlock& zones, auto) {
                   if (trace.track(trace.lane(first.lane).track()).kind == TrackKind::Sampled) return;
                   const auto own = zones.unpack(ZoneBlock::Site);
                   const bool hasMore = zones.has(ZoneBlock::Note) || zones.has(ZoneBlock::Args);
                   for (ZoneIndex i = 0; i < zones.size(); ++i) {
                       const auto inDetails = [&] {
                           const ZoneNote& note = trace.note(zones.note(i));
                           return has(note.text) || has(trace.site(note.label).name) || anyArgIn(zones.args(i));
                       };
                       if (!has(trace.sites[own[i]].name) && !(hasMore && inDetails())) continue;
                       const ZoneId id{first.lane, first.index + i};
                       found.hits.push_back({zones.start(i), id});
                       found.zones.add(id);
                   }
               });
    for (MessageIndex index = 0; index < trace.messages.size(); ++index) {
        throwIfStopped(stop);
        const Message& message = trace.messages[index];
        if (has(message.text) || anyArgIn(message.args)) found.hits.push_back({message.time, index});
    }
    std::ranges::stable_sort(found.hits, {}, &SearchHits::Hit::time);
    return found;
}

}  // namespace zs
