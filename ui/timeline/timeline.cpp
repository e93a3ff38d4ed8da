#include "ui/timeline/timeline.h"

#include <algorithm>
#include <cmath>

#include "ui/timeline/flow_arrows.h"
#include "ui/timeline/frame_marks.h"
#include "ui/timeline/pinned_rows.h"
#include "ui/timeline/ruler.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {

namespace {

/// The first frame after an idle spell comes long after the last, and must not skip a whole animation.
float frameSeconds() { return std::min(ImGui::GetIO().DeltaTime, 0.04F); }

}  // namespace

void Timeline::draw(Context& context, Rect rect) {
    Session& session = context.session;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    Rect bar = rect.cutRight(ImGui::GetStyle().ScrollbarSize);
    const bool hasBars = context.options.drawFrameBars && session.frameSets.chosen() != nullptr;
    if (hasBars) frameBars_.draw(context, rect.cutTop(px(49)));
    if (hasBars) fill(draw, rect.cutTop(1), color::kBorder);
    overview_.draw(context, rect.cutTop(px(hasBars ? 20 : 38)));
    const Rect ruler = rect.cutTop(px(24));
    const Rect marks = rect.cutTop(std::min(frameMarksHeight(context), std::round(rect.height() / 3)));
    const Rect pinned = rect.cutTop(std::min(pinnedHeight(session), std::round(rect.height() / 2)));
    const Rect lanes = rect;
    bar.min.y = lanes.min.y;

    interactiveArea("timeline", {ruler.min, lanes.max});
    const bool hovered = ImGui::IsItemHovered();
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    const double anchor = hovered ? (mouse.x - lanes.min.x) / lanes.width() : 0.5;
    const bool clicked = handleMouse(context, ruler, lanes);
    if (hovered) handleWheel(context, anchor);
    handleKeys(context, lanes, anchor);
    session.camera.advance(frameSeconds());
    layOutRows(context, lanes, hovered ? std::max(0.0F, mouse.y - lanes.min.y) : 0);

    const Viewport view(session.camera.window(), lanes.min.x, lanes.width());
    draw.PushClipRect(ruler.min, lanes.max, true);
    fill(draw, lanes, color::kCanvas);
    drawRuler(draw, view, context.trace.bounds.start, ruler, lanes);
    drawRows(context, view, marks, pinned, lanes, hovered && !ruler.contains(mouse), clicked);
    if (const auto& crash = context.trace.info.crash) {
        const float x = std::round(view.xOf(crash->time));
        fill(draw, {{x, ruler.min.y}, {x + px(2), lanes.max.y}}, color::kError);
        drawText(draw, {x - textWidth("Crash", Face::Bold) - px(6), lanes.min.y + px(4)}, "Crash", color::kError,
                 Face::Bold);
    }
    if (session.selectedMessage) {
        const float x = std::round(view.xOf(context.trace.messages[*session.selectedMessage].time));
        fill(draw, {{x, ruler.min.y}, {x + 1, lanes.max.y}}, withAlpha(color::kHighlight, 130));
    }
    if (session.measured) drawMeasuredRange(draw, view, *session.measured, ruler, lanes);
    if (hovered) fill(draw, {{mouse.x, ruler.min.y}, {mouse.x + 1, lanes.max.y}}, withAlpha(color::kWhite, 30));
    if (hovered && ruler.contains(mouse)) tooltip([&] { text(session.timeText(view.timeAt(mouse.x))); });
    draw.PopClipRect();

    double dragged = scroll_;
    scrollbar("timeline scrollbar", bar, dragged, lanes.height(), rows_.height());
    if (dragged != scroll_) scroll_ = scrollTarget_ = dragged;
}

bool Timeline::handleMouse(Context& context, const Rect& ruler, const Rect& lanes) {
    const ImGuiIO& io = ImGui::GetIO();
    Camera& camera = context.session.camera;
    const Viewport view(camera.window(), lanes.min.x, lanes.width());
    if (ImGui::IsItemActivated()) {
        const bool left = ImGui::IsMouseDown(ImGuiMouseButton_Left);
        drag_ = !left ? Drag::Pan : io.KeyShift || ruler.contains(io.MousePos) ? Drag::Measure : Drag::Undecided;
        dragStart_ = view.timeAt(io.MousePos.x);
        secondClick_ = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    }
    if (!ImGui::IsItemActive()) return std::exchange(drag_, Drag::None) == Drag::Undecided;

    ImVec2 moved = io.MouseDelta;
    if (drag_ == Drag::Undecided && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(4))) {
        drag_ = Drag::Pan;
        moved = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0);
    }
    if (drag_ == Drag::Pan) {
        camera.pan(-moved.x / lanes.width());
        camera.arrive();
        scroll_ = scrollTarget_ = scroll_ - moved.y;
    } else if (drag_ == Drag::Measure) {
        const Nanos now = view.timeAt(std::clamp(io.MousePos.x, lanes.min.x, lanes.max.x));
        context.session.measured = TimeRange{std::min(now, dragStart_), std::max(now, dragStart_)};
        if (now == dragStart_) context.session.measured.reset();
    }
    return false;
}

void Timeline::handleWheel(Context& context, double anchor) {
    const ImGuiIO& io = ImGui::GetIO();
    Camera& camera = context.session.camera;
    if (io.MouseWheelH != 0) camera.pan(-0.06 * io.MouseWheelH);
    if (io.MouseWheel == 0) return;
    if (io.KeyCtrl || (context.options.wheelZooms && !io.KeyShift)) camera.zoom(std::pow(0.72, io.MouseWheel), anchor);
    else scrollTarget_ -= io.MouseWheel * px(70);
}

void Timeline::handleKeys(Context& context, const Rect& lanes, double anchor) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantTextInput || io.KeyCtrl || io.KeyAlt || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    // A tap moves a clear step, and a key that is held keeps moving.
    const auto seconds = [&](Key key) { return keyPressed(key) ? 0.1 : keyDown(key) ? frameSeconds() : 0.0; };
    const double boost = io.KeyShift ? 3 : 1;
    Camera& camera = context.session.camera;
    if (const double pan = seconds(letterKey('D')) - seconds(letterKey('A')); pan != 0) camera.pan(0.9 * boost * pan);
    if (const double zoom = seconds(letterKey('S')) - seconds(letterKey('W')); zoom != 0)
        camera.zoom(std::exp(3.5 * boost * zoom), anchor);
    if (keyPressed(Key::PageDown, true)) scrollTarget_ += lanes.height() * 0.9;
    if (keyPressed(Key::PageUp, true)) scrollTarget_ -= lanes.height() * 0.9;
}

void Timeline::layOutRows(Context& context, const Rect& lanes, float anchorY) {
    const std::optional<Requests::Place> place = std::exchange(context.session.requests.scrollTo, std::nullopt);
    if (place) context.session.outline.reveal(place->track);
    double anchor = scroll_ + anchorY;
    const double before = anchor;
    rows_.update(context, anchor);
    scroll_ += anchor - before;
    scrollTarget_ += anchor - before;
    if (place) {
        const double top = rows_.topOf(context, place->track, place->lane);
        if (top < scrollTarget_ || top + 3 * laneHeight() > scrollTarget_ + lanes.height())
            scrollTarget_ = top - lanes.height() / 3;
        // Which rows exist may depend on the view, so this holds until the view has arrived.
        if (context.session.camera.moving() && !context.options.drawEmptyLanes)
            context.session.requests.scrollTo = place;
    }
    const double most = std::max(0.0, rows_.height() - lanes.height());
    scrollTarget_ = std::clamp(scrollTarget_, 0.0, most);
    scroll_ = std::clamp(scrollTarget_ + (scroll_ - scrollTarget_) * std::exp(-30.0 * frameSeconds()), 0.0, most);
    if (std::abs(scroll_ - scrollTarget_) < 1) scroll_ = scrollTarget_;
}

SystemThreadId Timeline::threadUnder(const Context& context, double y) const {
    const std::optional<std::uint32_t> index = rows_.nodeAt(y);
    if (!index || context.session.outline.nodes()[*index].kind != OutlineNode::Kind::Track) return SystemThreadId::None;
    const std::vector<SystemThread>& threads = context.trace.systemThreads;
    const auto found = std::ranges::find(threads, static_cast<TrackId>(context.session.outline.nodes()[*index].subject),
                                         &SystemThread::track);
    return found == threads.end() ? SystemThreadId::None : static_cast<SystemThreadId>(found - threads.begin());
}

void Timeline::drawRows(Context& context, const Viewport& view, const Rect& marks, const Rect& pinned,
                        const Rect& lanes, bool hovered, bool clicked) {
    const bool points = hovered && (drag_ == Drag::None || drag_ == Drag::Undecided);
    Canvas canvas{.context = context,
                  .draw = *ImGui::GetWindowDrawList(),
                  .view = view,
                  .area = marks,
                  .styles = styles_,
                  .layout = layout_};
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    const auto enter = [&](const Rect& area) {
        canvas.area = area;
        canvas.pointer = points && area.contains(mouse) ? std::optional(mouse) : std::nullopt;
        canvas.draw.PushClipRect(area.min, area.max, true);
    };
    enter(marks);
    drawFrameMarks(canvas);
    canvas.draw.PopClipRect();

    enter(pinned);
    drawPinnedTracks(canvas);
    canvas.draw.PopClipRect();

    styles_.refresh(context.options);
    enter(lanes);
    rows_.draw(canvas, std::round(scroll_));
    drawFrameOverlay(canvas);
    drawFlowArrows(canvas, rows_, std::round(scroll_));
    canvas.draw.PopClipRect();

    const bool onThread = canvas.pointer && canvas.hit.thread == SystemThreadId::None;
    context.session.pointedThread =
        onThread ? threadUnder(context, scroll_ + mouse.y - lanes.min.y) : canvas.hit.thread;
    if (canvas.hit.describe) tooltip(canvas.hit.describe);
    if (!clicked) return;
    const std::function<void()>& action = secondClick_ ? canvas.hit.doubleClick : canvas.hit.click;
    if (action) {
        action();
    } else if (!canvas.hit.describe) {
        context.session.selectedZone.reset();
        context.session.selectedMessage.reset();
    }
}

}  // namespace zs::ui
