#pragma once

#include <optional>
#include <vector>

#include "ui/selection.h"
#include "ui/timeline/viewport.h"

namespace zs::ui {

/// The places where the view has rested, each with its selection and filter, for Back and Forward.
class ViewHistory {
public:
    struct Stop {
        TimeWindow window;
        Selection selection;
        bool operator==(const Stop&) const = default;
    };

    /// A new place ends the way forward.
    void note(const Stop& stop) {
        constexpr std::size_t kMostStops = 500;
        if (!stops_.empty() && stops_[at_] == stop) return;
        stops_.resize(std::min(stops_.size(), at_ + 1));
        if (stops_.size() == kMostStops) stops_.erase(stops_.begin());
        at_ = stops_.size();
        stops_.push_back(stop);
    }

    std::optional<Stop> step(bool forward) {
        if (forward ? at_ + 1 >= stops_.size() : at_ == 0) return std::nullopt;
        at_ = forward ? at_ + 1 : at_ - 1;
        return stops_[at_];
    }

private:
    std::vector<Stop> stops_;
    std::size_t at_ = 0;
};

}  // namespace zs::ui
