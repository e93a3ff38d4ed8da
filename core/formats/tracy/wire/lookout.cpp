#include "core/formats/tracy/wire/lookout.h"

namespace zs::tracy::wire {

void Lookout::watchFor(const Triggers& triggers) {
    message_ =
        triggers.message.empty() ? std::nullopt : std::optional(TextMatcher({.text = triggers.message, .regex = true}));
    triggers_ = triggers;
    leastZone_ = kTimeLimit;
    for (const Triggers::Limit& limit : triggers.zones) leastZone_ = std::min(leastZone_, limit.most);
}

void Lookout::noteFrame(std::uint64_t name, TimeRange time) {
    if (std::ranges::any_of(triggers_.frames, [&](const Triggers::Limit& limit) { return time.length() > limit.most; }))
        candidates_.push_back({.of = Sighting::Of::Frame, .time = time, .address = name});
}

void Lookout::noteMessage(const Message& message, std::uint64_t address) {
    if (message_)
        candidates_.push_back({Sighting::Of::Message, {message.time, message.time}, {}, message.text, address});
}

bool Lookout::passes(const Candidate& candidate, std::string_view text) const {
    if (candidate.of == Sighting::Of::Message) return message_ && (*message_)(text);
    return std::ranges::any_of(
        candidate.of == Sighting::Of::Frame ? triggers_.frames : triggers_.zones,
        [&](const Triggers::Limit& limit) { return limit.name == text && candidate.time.length() > limit.most; });
}

std::vector<Sighting> Lookout::takeSightings(const Names& names, const Trace& trace) {
    std::vector<Sighting> sightings;
    std::erase_if(candidates_, [&](const Candidate& candidate) {
        const bool isZone = candidate.of == Sighting::Of::Zone;
        const std::optional<StringId> id = isZone                   ? trace.site(candidate.site).name
                                           : candidate.address != 0 ? names.textAt(candidate.address, false)
                                                                    : candidate.text;
        if (!id || (isZone && trace.strings[*id] == kUnknown)) return false;
        if (passes(candidate, trace.strings[*id]))
            sightings.push_back({candidate.of, candidate.time, std::string(trace.strings[*id])});
        return true;
    });
    return sightings;
}

}  // namespace zs::tracy::wire
