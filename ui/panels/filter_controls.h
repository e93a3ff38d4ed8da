#pragma once

#include <functional>

#include "ui/session.h"

// The controls of the one filter, which a panel that obeys it puts among its own.
namespace zs::ui {

void drawRangeFilter(Selection& selection);
/// A list of the tracks for which `countOf` is not 0, each with a check box and that count.
void drawThreadFilter(Session& session, const std::function<std::uint64_t(const Track&, TrackId)>& countOf);
/// Both, on the current line if they fit, with the tracks that have zones, samples or runs.
void drawFilter(Session& session);
/// Such as `visible range, 3 of 12 tracks`.
std::string filterText(const Session& session);

}  // namespace zs::ui
