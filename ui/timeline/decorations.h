#pragma once

#include "ui/timeline/row.h"

// What the timeline draws above its rows, and over them.
namespace zs::ui {

/// Labels round times in `ruler`, and draws their lines down through `lanes`.
void drawRuler(ImDrawList& draw, const Viewport& view, const Rect& ruler, const Rect& lanes);
/// Tints `range` over the lanes and writes its length on the ruler.
void drawMeasuredRange(ImDrawList& draw, const Viewport& view, TimeRange range, const Rect& ruler, const Rect& lanes);

// Each band under the ruler has a height that it would like, and draws in the canvas's area.
float bookmarksHeight(const Session& session);
void drawBookmarkFlags(Canvas& canvas);
/// A line of marks for each visible frame set.
float frameMarksHeight(const Context& context);
void drawFrameMarks(Canvas& canvas);
/// The tracks made by SQL. They share out an area that is too small.
float pinnedHeight(const Session& session);
void drawPinnedTracks(Canvas& canvas);

void drawBookmarkLines(const Canvas& canvas);
/// Where the chosen set's frames begin, and the time that they ran past the target.
void drawFrameOverlay(Canvas& canvas);
/// Dims the time outside the range that a part was cut to: what looks idle there is only left out.
void drawPartEdges(Canvas& canvas);
/// At the edges, for events that are far from the rest and out of view.
void drawStrayMarks(Canvas& canvas);
/// For instants that concern a process or the whole trace. `extentOf` gives a process's top and bottom on screen.
void drawInstantLines(Canvas& canvas, const std::function<std::pair<float, float>(ProcessId)>& extentOf);
/// The flows that leave and reach the selected zone, the CPU time that issued a GPU zone, and what woke a thread.
/// `topOf` gives a lane's place on screen.
void drawFlowArrows(Canvas& canvas, const std::function<double(TrackId, std::optional<LaneId>)>& topOf);

/// The critical path of what Explain shows, if it leaves its thread.
void drawCriticalPath(Canvas& canvas, const std::function<double(TrackId, std::optional<LaneId>)>& topOf);

/// A frame's title, its time and its image.
void drawFrameTooltip(const Trace& trace, const FrameSet& set, ZoneIndex frame);
/// The items of a popup that acts on one heading.
void drawTrackMenu(Context& context, std::uint32_t node);

}  // namespace zs::ui
