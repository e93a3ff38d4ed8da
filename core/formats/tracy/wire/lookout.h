#pragma once

#include "core/analysis/text_match.h"
#include "core/formats/tracy/wire/names.h"

namespace zs::tracy::wire {

/// What a flight recorder waits for.
struct Triggers {
    struct Limit {
        std::string name;  ///< For frames, empty is the main set.
        Nanos most = 0;
        bool operator==(const Limit&) const = default;
    };

    std::vector<Limit> frames;
    std::vector<Limit> zones;
    std::string message;  ///< A regular expression, in any case; empty for none.

    bool operator==(const Triggers&) const = default;
};

struct Sighting {
    enum class Of : std::uint8_t { Frame, Zone, Message, Crash, Request };

    Of of = Of::Request;
    TimeRange time;
    std::string text;  ///< The name or the message.
};

/// Holds events against the triggers. One whose name has not come yet waits for it.
class Lookout {
public:
    /// Throws Error if the expression is not valid.
    void watchFor(const Triggers& triggers);

    void noteZone(const Zone& zone) {
        if (zone.duration > leastZone_) [[unlikely]]
            candidates_.push_back({Sighting::Of::Zone, zone.range(), zone.facts.site});
    }
    /// `name` is an address.
    void noteFrame(std::uint64_t name, TimeRange time);
    void noteMessage(const Message& message, std::uint64_t address);

    std::vector<Sighting> takeSightings(const Names& names, const Trace& trace);

private:
    struct Candidate {
        Sighting::Of of;
        TimeRange time;
        SiteId site{};
        StringId text{};
        std::uint64_t address = 0;
    };

    [[nodiscard]] bool passes(const Candidate& candidate, std::string_view text) const;

    Triggers triggers_;
    std::optional<TextMatcher> message_;
    Nanos leastZone_ = kTimeLimit;
    std::vector<Candidate> candidates_;
};

}  // namespace zs::tracy::wire
