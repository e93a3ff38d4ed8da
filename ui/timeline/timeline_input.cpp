#include <algorithm>
#include <cmath>

#include "ui/panels/panels.h"
#include "ui/timeline/decorations.h"
#include "ui/timeline/timeline.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/theme.h"

// The half of Timeline that answers the mouse and the keys.
namespace zs::ui {

void Timeline::drawMenu(Context& context, const Bands& bands, bool hovered) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool asked = hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
                       io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] < px(4) * px(4);
    if (const std::optional<std::uint32_t> node = asked ? nodeAt(bands, io.MousePos.y) : std::nullopt) {
        menuNode_ = *node;
        ImGui::OpenPopup("track");
    }
    if (!beginMenu("track", px(210))) return;
    drawTrackMenu(context, menuNode_);
    ImGui::EndPopup();
}

void Timeline::selectArea(Context& context, const Viewport& view, const Bands& bands) {
    Session& session = context.session;
    const ImGuiIO& io = ImGui::GetIO();
    const Nanos now = view.timeAt(std::clamp(io.MousePos.x, bands.lanes.min.x, bands.lanes.max.x));
    const float top = std::min(io.MouseClickedPos[0].y, io.MousePos.y);
    const float bottom = std::max(io.MouseClickedPos[0].y, io.MousePos.y);
    std::set<TrackId> inside;
    const auto addFrom = [&](const RowList& rows, const Rect& band, double scroll) {
        if (top < band.max.y && bottom >= band.min.y)
            rows.addTracksIn(session.outline, scroll + std::max(top, band.min.y) - band.min.y,
                             scroll + std::min(bottom, band.max.y) - band.min.y, inside);
    };
    addFrom(pinnedRows_, bands.pinned, pinnedScroll_);
    addFrom(rows_, bands.lanes, scroll_);
    Selection& selection = session.selection;
    if (selection.scope == RangeScope::Area) selection.clearFilter();
    if (now == dragStart_ || inside.empty()) return;

    std::set<TrackId> outside;
    for (std::uint32_t id = 0; id < context.trace.tracks.size(); ++id) {
        if (!inside.contains(TrackId{id})) outside.insert(outside.end(), TrackId{id});
    }
    selection.scope = RangeScope::Area;
    selection.area = {std::min(now, dragStart_), std::max(now, dragStart_)};
    selection.hidden = HiddenTracks(std::move(outside));
    const auto sums = [&](const PanelKind& kind) { return kind.traits.sumsZones && context.panels.shows(kind.key); };
    if (std::ranges::none_of(panelKinds(), sums)) context.panels.open("statistics");
}

Nanos Timeline::snappedTime(const Context& context, const Viewport& view, const Bands& bands) const {
    const ImGuiIO& io = ImGui::GetIO();
    const Nanos time = view.timeAt(std::clamp(io.MousePos.x, bands.lanes.min.x, bands.lanes.max.x));
    // The lane under the pointer, or else any that is on screen.
    std::vector<LaneId> lanes;
    const auto addFrom = [&](const RowList& rows, const Rect& band, double scroll, bool isAny) {
        const double y = scroll + io.MousePos.y - band.min.y;
        if (isAny || band.contains(io.MousePos))
            rows.addLanesIn(isAny ? scroll : y, isAny ? scroll + band.height() : y, lanes);
    };
    for (const bool isAny : {false, true}) {
        if (!lanes.empty() || io.KeyAlt) break;
        addFrom(pinnedRows_, bands.pinned, pinnedScroll_, isAny);
        addFrom(rows_, bands.lanes, scroll_, isAny);
    }
    Nanos nearest = time;
    double distance = px(6) * view.nanosPerPixel();
    for (const LaneId lane : lanes) {
        const std::optional<Nanos> edge = nearestEdge(context.trace.lane(lane), time);
        if (!edge || static_cast<double>(std::abs(*edge - time)) > distance) continue;
        distance = static_cast<double>(std::abs(*edge - time));
        nearest = *edge;
    }
    return nearest;
}

bool Timeline::handleMouse(Context& context, const Bands& bands) {
    const Rect& ruler = bands.ruler;
    const Rect& lanes = bands.lanes;
    const ImGuiIO& io = ImGui::GetIO();
    Camera& camera = context.session.camera;
    const Viewport view(camera.window(), lanes.min.x, lanes.width());
    if (ImGui::IsItemActivated()) {
        const bool left = ImGui::IsMouseDown(ImGuiMouseButton_Left);
        drag_ = !left                                        ? Drag::Pan
                : io.KeyShift || ruler.contains(io.MousePos) ? Drag::Measure
                : io.KeyCtrl                                 ? Drag::Select
                : resize_                                    ? Drag::Resize
                                                             : Drag::Undecided;
        dragStart_ = drag_ == Drag::Measure ? snappedTime(context, view, bands) : view.timeAt(io.MousePos.x);
        secondClick_ = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    }
    if (resize_ && (drag_ == Drag::None || drag_ == Drag::Resize)) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    if (!ImGui::IsItemActive() && drag_ == Drag::Select) selectArea(context, view, bands);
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
    } else if (drag_ == Drag::Resize && moved.y != 0) {
        resize_(io.MousePos.y - io.MouseClickedPos[0].y);
    } else if (drag_ == Drag::Measure) {
        const Nanos now = snappedTime(context, view, bands);
        context.session.selection.measured = TimeRange{std::min(now, dragStart_), std::max(now, dragStart_)};
        if (now == dragStart_) context.session.selection.measured.reset();
    }
    return false;
}

void Timeline::handleWheel(Context& context, double anchor, bool onPinned) {
    const ImGuiIO& io = ImGui::GetIO();
    Camera& camera = context.session.camera;
    if (io.MouseWheelH != 0) camera.pan(-0.06 * io.MouseWheelH);
    if (io.MouseWheel == 0) return;
    if (io.KeyCtrl || (context.options.wheelZooms && !io.KeyShift)) camera.zoom(std::pow(0.72, io.MouseWheel), anchor);
    else (onPinned ? pinnedScroll_ : scrollTarget_) -= io.MouseWheel * px(70);
}

void Timeline::handleKeys(Context& context, const Rect& lanes, double anchor) {
    const ImGuiIO& io = ImGui::GetIO();
    // The S of Ctrl+S may be let go after the Ctrl.
    inShortcut_ = io.KeyCtrl || io.KeyAlt || (inShortcut_ && keyDown(letterKey('S')) && !keyPressed(letterKey('S')));
    if (io.WantTextInput || inShortcut_ || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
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

}  // namespace zs::ui
