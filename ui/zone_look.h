#pragma once

#include <imgui.h>

#include "ui/context.h"
#include "ui/widgets/words.h"

// How zones, messages and call stacks are coloured and described, wherever they appear.
namespace zs::ui {

/// The site's own colour, or else one from its name's text, which is the same in every trace.
ImU32 nameColor(const Trace& trace, SiteId id);
/// A colour that the program chose, toned down a little to sit among the others.
ImU32 ownColor(Color color);
ImU32 trackColor(TrackId track);
ImU32 messageColor(const Message& message);

/// The site's colour and its name, and after them, faintly, the file that it is in. A `title` replaces the name.
void drawSiteName(const Trace& trace, SiteId id, bool withPlace = false, std::string_view title = {});
/// Draws the zone's time, self time and running time, a line each.
void drawZoneTimes(const Trace& trace, ZoneId id);
void drawZoneTooltip(const Trace& trace, ZoneId id);
void drawMessageTooltip(const Context& context, const Message& message);

/// A function of a call stack, normalised unless shortening is off.
std::string functionText(const Context& context, StringId function);
/// A line a frame, innermost first, and at most `limit` of them. Kernel frames are darker.
void drawCallStack(const Context& context, StackId stack, std::size_t limit);
/// The same as the last part of a tooltip; nothing if there is no stack.
void drawTooltipStack(const Context& context, StackId stack);
/// A tooltip of only the stack, if there is one.
void drawStackTooltip(const Context& context, StackId stack);
/// Its sentence in the interface's language, and then any detail as the file has it.
std::string problemText(const Problem& problem);
std::string sampleSetTitle(const SampleSet& set);
std::string weightText(std::int64_t weight, SampleUnit unit);
std::string lifetimeText(const Allocation& allocation);

/// All about a zone as plain text, for the clipboard.
std::string zoneAsText(const Trace& trace, ZoneId id);

inline const char* unfinishedText(const Trace& trace) { return trace.isGrowing ? tr("still open") : tr("never ended"); }

}  // namespace zs::ui
