#pragma once

#include <array>

#include "core/analysis/histogram.h"
#include "ui/widgets/theme.h"

namespace zs::ui {

inline std::array<ImU32, 2> runColors() { return {color::kAccent, color::kFlow}; }

/// The times of one name in the base run and the new one.
struct RunTimes {
    RunTimes(const std::vector<Nanos>& base, const std::vector<Nanos>& changed);

    std::array<std::vector<Nanos>, 2> inOrder;  ///< Kept only while there are few enough to plot one by one.
    std::array<Distribution, 2> sides;
    Distribution ends;  ///< The least and the greatest of both.
};

/// Both histograms over one logarithmic axis, each as shares of its own count, with their medians.
void drawOverlaidHistograms(const RunTimes& times, float height);
/// Both runs' times, one after another from the left.
void drawTimesInOrder(const RunTimes& times, float height);

}  // namespace zs::ui
