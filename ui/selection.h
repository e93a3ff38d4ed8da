#pragma once

#include <memory>
#include <optional>
#include <set>
#include <variant>

#include "ui/spot.h"

namespace zs::ui {

/// The tracks that the panels leave out. Copies share one set, so they are cheap to make and compare in each frame.
class HiddenTracks {
public:
    HiddenTracks() = default;
    explicit HiddenTracks(std::set<TrackId> tracks) {
        if (!tracks.empty()) tracks_ = std::make_shared<const std::set<TrackId>>(std::move(tracks));
    }

    [[nodiscard]] const std::set<TrackId>& all() const {
        static const std::set<TrackId> none;
        return tracks_ ? *tracks_ : none;
    }
    [[nodiscard]] bool contains(TrackId track) const { return all().contains(track); }
    [[nodiscard]] bool empty() const { return !tracks_; }
    bool operator==(const HiddenTracks&) const = default;

private:
    std::shared_ptr<const std::set<TrackId>> tracks_;
};

/// The part of the trace that the panels count.
struct Filter {
    TimeRange range = kAllTime;
    HiddenTracks hidden;

    [[nodiscard]] bool isOn() const { return *this != Filter(); }
    bool operator==(const Filter&) const = default;
};

/// Where the filter takes its range from.
enum class RangeScope : std::uint8_t { Whole, Visible, Measured, Area };

/// A zone, an instant or a spot: what a link can lead to.
using Place = std::variant<FlowEnd, Spot>;

/// All that the user has picked in a trace. The timeline and the panels share one, and Back restores earlier ones.
struct Selection {
    std::optional<ZoneId> zone;
    std::optional<MessageIndex> message;
    std::optional<Spot> spot;
    std::optional<TimeRange> measured;
    RangeScope scope = RangeScope::Whole;
    TimeRange area;  ///< The time of the rectangle that was dragged, while the scope is Area.
    HiddenTracks hidden;

    /// The measured range, or else the time of the area.
    [[nodiscard]] std::optional<TimeRange> range() const {
        return !measured && scope == RangeScope::Area ? area : measured;
    }
    void clearFilter() { *this = {zone, message, spot, measured}; }
    [[nodiscard]] bool hasPlace() const { return zone || message || spot; }
    /// Makes it the only one that is selected.
    void pick(const std::optional<Place>& place) {
        zone.reset();
        message.reset();
        spot.reset();
        const FlowEnd* const end = place ? std::get_if<FlowEnd>(&*place) : nullptr;
        if (end != nullptr && end->isInstant()) message = end->instant();
        else if (end != nullptr) zone = end->zone();
        else if (place) spot = std::get<Spot>(*place);
    }
    bool operator==(const Selection&) const = default;
};

}  // namespace zs::ui
