#include "core/analysis/conventions/conventions.h"

#include "core/analysis/conventions/producers.h"
#include "core/analysis/find.h"

namespace zs {

std::span<const KnownWait> Conventions::waitsOn(TrackId track) const {
    return std::ranges::equal_range(waits, track, {}, &KnownWait::track);
}

std::optional<ZoneId> Conventions::originOf(ZoneId zone) const {
    const auto found = std::ranges::lower_bound(links, zone, {}, &Link::to);
    return found != links.end() && found->to == zone ? std::optional(found->from) : std::nullopt;
}

std::vector<Link> Conventions::chainOf(ZoneId zone, std::size_t limit) const {
    std::vector<Link> chain;
    std::vector<ZoneId> waiting{zone};
    for (std::size_t step = 0; step < limit / 2; ++step) waiting[0] = originOf(waiting[0]).value_or(waiting[0]);
    for (std::size_t next = 0; next < waiting.size() && chain.size() < limit; ++next) {
        for (const Link& link : std::ranges::equal_range(linksByOrigin, waiting[next], {}, &Link::from)) {
            if (chain.size() == limit) break;
            chain.push_back(link);
            waiting.push_back(link.to);
        }
    }
    return chain;
}

Conventions findConventions(const Trace& trace, const std::stop_token& stop) {
    using namespace conventions;
    Conventions found{Families(trace, stop)};
    if (trace.isGrowing || !trace.hasTimes()) return found;
    for (const auto add : {addAndroid, addPyTorch, addLmflow, addClang, addSpans, addNumberedSteps})
        add(trace, found, stop);

    std::ranges::sort(found.waits, {},
                      [](const KnownWait& wait) { return std::tuple(wait.track, wait.time.start, -wait.time.end); });
    std::pair<TrackId, Nanos> covered{TrackId::None, 0};
    std::erase_if(found.waits, [&](const KnownWait& wait) {
        const bool isVoid = wait.time.length() <= 0 || wait.source == wait.track ||
                            (covered.first == wait.track && wait.time.start < covered.second);
        if (!isVoid) covered = {wait.track, wait.time.end};
        return isVoid;
    });
    std::ranges::sort(found.oneOffs);
    std::ranges::stable_sort(found.links, {}, &Link::to);
    found.linksByOrigin = found.links;
    std::ranges::stable_sort(found.linksByOrigin, {}, &Link::from);
    return found;
}

std::vector<std::shared_ptr<const FrameSet>> allFrameSets(const Trace& trace, const Conventions& conventions) {
    std::vector<std::shared_ptr<const FrameSet>> sets;
    sets.reserve(trace.frameSets.size() + conventions.frames.size());
    for (const FrameSet& set : trace.frameSets) sets.emplace_back(std::shared_ptr<void>(), &set);
    sets.insert(sets.end(), conventions.frames.begin(), conventions.frames.end());
    return sets;
}

namespace conventions {

std::vector<ZoneId> zonesNamed(const Trace& trace, const std::function<bool(std::string_view)>& wanted,
                               const std::stop_token& stop) {
    std::vector<SiteId> sites;
    for (std::uint32_t id = 1; id < trace.names.siteCount(); ++id) {
        if (trace.sites[id].kind == SiteKind::Cpu && wanted(trace.name(SiteId{id}))) sites.push_back(SiteId{id});
    }
    if (sites.empty()) return {};
    std::vector<std::pair<Nanos, ZoneId>> timed;
    findZones(trace, {.sites = std::move(sites)}, stop).zones.forEach([&](ZoneId id) {
        timed.emplace_back(trace.zone(id).start, id);
    });
    std::ranges::sort(timed);
    std::vector<ZoneId> zones;
    zones.reserve(timed.size());
    for (const auto& entry : timed) zones.push_back(entry.second);
    return zones;
}

std::string argText(const Trace& trace, ZoneId zone, std::optional<StringId> key) {
    const std::optional<ArgValue> value = key ? trace.args.find(trace.zone(zone).facts.args, *key) : std::nullopt;
    return value ? value->toString(trace.strings) : "";
}

ProcessId processOf(const Trace& trace, ZoneId zone) { return trace.track(trace.trackOf(zone)).process; }

}  // namespace conventions
}  // namespace zs
