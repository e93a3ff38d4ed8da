#pragma once

#include <imgui.h>

#include "ui/session.h"

// How zones and messages are coloured and described, wherever they appear.
namespace zs::ui {

/// From the name's text, so that it is the same in every trace.
ImU32 nameColor(const Trace& trace, SiteId site);
ImU32 trackColor(TrackId track);
ImU32 messageColor(const Message& message);

/// Draws the zone's time, self time and running time, a line each.
void drawZoneTimes(const Trace& trace, ZoneId id);
void drawZoneTooltip(const Session& session, ZoneId id);
void drawMessageTooltip(const Session& session, const Message& message);
/// All about a zone as plain text, for the clipboard.
std::string zoneAsText(const Session& session, ZoneId id);

}  // namespace zs::ui
