#include "ui/timeline/timeline.h"

#include <algorithm>
#include <cmath>

#include "ui/timeline/decorations.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/text.h"

namespace zs::ui {

namespace {

/// Raises a depth limit that hides the lane.
void showLane(Context& context, std::uint32_t node, LaneId lane) {
    Outline& outline = context.session.outline;
    const int limit =
        outline.nodes()[node].depthLimit > 0 ? outline.nodes()[node].depthLimit : context.options.depthLimit;
    const auto needed =
        static_cast<int>(raw(lane) - context.trace.track(context.trace.lane(lane).track()).firstLane + 1);
    if (limit > 0 && limit < needed) outline.edit(node, [&](NodeState& state) { state.depthLimit = needed; });
}

}  // namespace

void Timeline::draw(Context& context, Rect rect) {
    Session& session = context.session;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    Rect bar = rect.cutRight(ImGui::GetStyle().ScrollbarSize);
    const bool hasBars = context.options.drawFrameBars && session.frameSets.chosen() != nullptr;
    fill(draw, bar, color::kPanel);
    if (hasBars) fill(draw, Rect(rect).cutTop(px(44)), color::kPanel);
    if (hasBars) frameBars_.draw(context, rect.cutTop(px(44)));
    if (hasBars) fill(draw, rect.cutTop(1), color::kBorder);
    overview_.draw(context, rect.cutTop(px(hasBars ? 12 : 28)));
    double unmoved = 0;
    pinnedRows_.update(context, unmoved, true);
    Bands bands{.ruler = rect.cutTop(px(20)), .flags = rect.cutTop(bookmarksHeight(session))};
    bands.frames = rect.cutTop(std::min(frameMarksHeight(context), std::round(rect.height() / 3)));
    bands.queries = rect.cutTop(std::min(pinnedHeight(session), std::round(rect.height() / 2)));
    bands.pinned =
        rect.cutTop(static_cast<float>(std::min<double>(pinnedRows_.height(), std::round(rect.height() * 0.6))));
    if (pinnedRows_.height() > 0) fill(draw, rect.cutTop(px(2)), color::kAccentFill);
    bands.lanes = rect;
    const Rect& ruler = bands.ruler;
    const Rect& lanes = bands.lanes;
    scrollbar("pinned scrollbar", {{bar.min.x, bands.pinned.min.y}, {bar.max.x, bands.pinned.max.y}}, pinnedScroll_,
              bands.pinned.height(), pinnedRows_.height());
    bar.min.y = lanes.min.y;

    interactiveArea("timeline", {ruler.min, lanes.max});
    const bool hovered = ImGui::IsItemHovered();
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    const double anchor = hovered ? (mouse.x - lanes.min.x) / lanes.width() : 0.5;
    const bool clicked = handleMouse(context, bands);
    if (hovered) handleWheel(context, anchor, bands.pinned.contains(mouse));
    handleKeys(context, lanes, anchor);
    session.camera.advance(frameSeconds());
    if (!session.camera.moving() && !anythingHeld()) session.history.note({session.camera.target(), session.selection});
    layOutRows(context, lanes,
               hovered && drag_ != Drag::Resize ? std::optional(std::max(0.0F, mouse.y - lanes.min.y)) : std::nullopt);

    const Viewport view(session.camera.window(), lanes.min.x, lanes.width());
    draw.PushClipRect(ruler.min, lanes.max, true);
    fill(draw, {ruler.min, bands.queries.max}, color::kPanel);
    drawRuler(draw, view, ruler, lanes);
    drawRows(context, view, bands, hovered && !ruler.contains(mouse), clicked);
    if (drag_ == Drag::Select) {
        const ImVec2 corner{view.xOf(dragStart_), ImGui::GetIO().MouseClickedPos[0].y};
        draw.AddRectFilled(corner, mouse, withAlpha(color::kAccent, 45));
        draw.AddRect(corner, mouse, color::kAccent);
    }
    if (const auto& crash = context.trace.crash()) {
        const float x = std::round(view.xOf(crash->time));
        fill(draw, {{x, ruler.min.y}, {x + px(2), lanes.max.y}}, color::kError);
        drawText(draw, {x - textWidth(tr("Crash"), Face::Bold) - px(6), lanes.min.y + px(4)}, tr("Crash"),
                 color::kError, Face::Bold);
    }
    if (session.selection.message) {
        const float x = std::round(view.xOf(context.trace.messages[*session.selection.message].time));
        fill(draw, {{x, ruler.min.y}, {x + 1, lanes.max.y}}, withAlpha(color::kHighlight, 130));
    }
    if (session.selection.measured) drawMeasuredRange(draw, view, *session.selection.measured, ruler, lanes);
    if (hovered) fill(draw, {{mouse.x, ruler.min.y}, {mouse.x + 1, lanes.max.y}}, withAlpha(color::kContrast, 30));
    if (hovered && ruler.contains(mouse)) tooltip([&] { text(timeText(view.timeAt(mouse.x))); });
    draw.PopClipRect();

    const double scrolled = std::clamp(scroll_, 0.0, std::max(0.0, rows_.height() - lanes.height()));
    double dragged = scrolled;
    scrollbar("timeline scrollbar", bar, dragged, lanes.height(), rows_.height());
    if (dragged != scrolled) scroll_ = scrollTarget_ = dragged;
    drawMenu(context, bands, hovered);
}

std::optional<std::uint32_t> Timeline::nodeAt(const Bands& bands, float y) const {
    if (y < bands.pinned.min.y) return std::nullopt;
    return y < bands.pinned.max.y ? pinnedRows_.nodeAt(pinnedScroll_ + y - bands.pinned.min.y)
                                  : rows_.nodeAt(scroll_ + y - bands.lanes.min.y);
}

void Timeline::layOutRows(Context& context, const Rect& lanes, std::optional<float> pointer) {
    const ScrollTarget target = std::exchange(context.session.scrollTarget, std::nullopt).value_or(ScrollTarget());
    Outline& outline = context.session.outline;
    std::optional<std::uint32_t> node = target.track != TrackId::None ? outline.nodeOf(target.track) : target.heading;
    if (node >= outline.nodes().size()) node.reset();
    const std::optional<LaneId> lane = target.lane;
    if (node && !pinnedRows_.has(*node)) outline.reveal(*node);
    if (node && lane) showLane(context, *node, *lane);
    // As rows come and go in a zoom, the one under the pointer stays there, even if that takes a gap above or below.
    const bool viewMoved =
        std::exchange(laidOutFor_, context.session.camera.window()) != context.session.camera.window();
    const bool holdsRow = pointer && viewMoved && !node && !context.session.isFollowing;
    const auto mostScroll = [&] { return std::max(0.0, rows_.height() - lanes.height()); };
    if (!pointer || node) gapAbove_ = gapBelow_ = 0;
    scrollTarget_ = std::clamp(scrollTarget_, -gapAbove_, mostScroll() + gapBelow_);
    double anchor = scroll_ + pointer.value_or(0);
    const double before = anchor;
    rows_.update(context, anchor, node.has_value());
    if (scrollTarget_ == 0 && !holdsRow) anchor = before;  // at the top it stays there, as threads come and go
    scroll_ += anchor - before;
    scrollTarget_ += anchor - before;
    gapAbove_ = std::clamp<double>(-scrollTarget_, 0, holdsRow ? lanes.height() : gapAbove_);
    gapBelow_ = std::clamp<double>(scrollTarget_ - mostScroll(), 0, holdsRow ? lanes.height() : gapBelow_);

    if (node && !pinnedRows_.has(*node)) {
        const double top = rows_.topOf(outline, *node, lane);
        if (target.heading) scrollTarget_ = top;
        else if (top < scrollTarget_ || top + 3 * laneHeight() > scrollTarget_ + lanes.height())
            scrollTarget_ = top - lanes.height() / 3;
        // Which rows exist may depend on the view, so this holds until the view has arrived.
        if (context.session.camera.moving() && !context.options.drawEmptyLanes && !target.heading)
            context.session.scrollTarget = target;
    }
    scrollTarget_ = std::clamp(scrollTarget_, -gapAbove_, mostScroll() + gapBelow_);
    scroll_ = drag_ == Drag::Pan ? scrollTarget_
                                 : scrollTarget_ + (scroll_ - scrollTarget_) * std::exp(-30.0 * frameSeconds());
    if (std::abs(scroll_ - scrollTarget_) < 1) scroll_ = scrollTarget_;
}

SystemThreadId Timeline::threadUnder(const Context& context, std::optional<std::uint32_t> index) {
    if (!index || context.session.outline.nodes()[*index].kind != OutlineNode::Kind::Track) return SystemThreadId::None;
    const std::vector<SystemThread>& threads = context.trace.systemThreads;
    const auto found = std::ranges::find(threads, static_cast<TrackId>(context.session.outline.nodes()[*index].subject),
                                         &SystemThread::track);
    return found == threads.end() ? SystemThreadId::None : static_cast<SystemThreadId>(found - threads.begin());
}

void Timeline::drawRows(Context& context, const Viewport& view, const Bands& bands, bool hovered, bool clicked) {
    const bool points = hovered && (drag_ == Drag::None || drag_ == Drag::Undecided);
    Canvas canvas{.context = context,
                  .draw = *ImGui::GetWindowDrawList(),
                  .view = view,
                  .area = bands.frames,
                  .styles = styles_,
                  .layout = layout_,
                  .slivers = slivers_,
                  .activity = activity_};
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    const auto within = [&](const Rect& area, const auto& paint) {
        if (area.height() <= 0) return;
        canvas.area = area;
        canvas.pointer = points && area.contains(mouse) ? std::optional(mouse) : std::nullopt;
        canvas.draw.PushClipRect(area.min, area.max, true);
        paint(canvas);
        canvas.draw.PopClipRect();
    };
    const Session& session = context.session;
    const bool restyled = styles_.refresh(context.options, session.edition.revision);
    const bool relit = std::exchange(lit_, session.highlight.zones) != session.highlight.zones;
    slivers_.refresh(std::exchange(layoutEdition_, session.edition.layout) != session.edition.layout
                         ? SliverCache::Change::Everything
                     : restyled || relit ? SliverCache::Change::Colors
                                         : SliverCache::Change::None);
    activity_.refresh();
    within(bands.flags, drawBookmarkFlags);
    within(bands.frames, drawFrameMarks);
    within(bands.queries, drawPinnedTracks);
    within(bands.pinned, [&](Canvas& own) { pinnedRows_.draw(own, std::round(pinnedScroll_)); });
    within(bands.lanes, [&](Canvas& own) {
        rows_.draw(own, std::round(scroll_));
        drawInstantLines(own, [&](ProcessId process) {
            const Outline& outline = context.session.outline;
            const std::uint32_t node = outline.nodeOf(process);
            const auto yOf = [&](double height) {
                return static_cast<float>(
                    std::clamp<double>(own.area.min.y + height - std::round(scroll_), own.area.min.y, own.area.max.y));
            };
            return std::pair(yOf(rows_.topOf(outline, node, std::nullopt)), yOf(rows_.bottomOf(outline, node)));
        });
    });
    within({bands.queries.min, bands.lanes.max}, [&](Canvas& own) {
        drawFrameOverlay(own);
        drawPartEdges(own);
        drawBookmarkLines(own);
        const auto topOf = [&](TrackId track, std::optional<LaneId> lane) {
            const Outline& outline = context.session.outline;
            const std::uint32_t node = outline.nodeOf(track);
            return pinnedRows_.has(node)
                       ? bands.pinned.min.y + pinnedRows_.topOf(outline, node, lane) - std::round(pinnedScroll_)
                       : bands.lanes.min.y + rows_.topOf(outline, node, lane) - std::round(scroll_);
        };
        drawCriticalPath(own, topOf);
        drawFlowArrows(own, topOf);
        drawStrayMarks(own);
    });

    const bool onThread = canvas.pointer && canvas.hit.thread == SystemThreadId::None;
    context.session.pointedThread = onThread ? threadUnder(context, nodeAt(bands, mouse.y)) : canvas.hit.thread;
    if (drag_ != Drag::Resize) resize_ = canvas.hit.resize;
    if (canvas.hit.describe) tooltip(canvas.hit.describe);
    if (!clicked) return;
    const std::function<void()>& action = secondClick_ ? canvas.hit.doubleClick : canvas.hit.click;
    if (action) {
        action();
    } else if (!canvas.hit.describe) {
        context.session.selection.pick(std::nullopt);
    }
}

}  // namespace zs::ui
