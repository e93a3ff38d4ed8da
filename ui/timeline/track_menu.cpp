#include "ui/panels/links.h"
#include "ui/timeline/decorations.h"
#include "ui/widgets/controls.h"

namespace zs::ui {

void drawTrackMenu(Context& context, std::uint32_t node) {
    Outline& outline = context.session.outline;
    const OutlineNode& own = outline.nodes()[node];
    int id = 0;
    const auto item = [&](std::string_view label) { return link(++id, label); };
    text(own.title, color::kMuted);
    if (item(own.pinned ? "Unpin" : "Pin to the top"))
        outline.edit(node, [](NodeState& state) { state.pinned = !state.pinned; });
    if (item("Move to the start")) outline.move(node, Outline::Move::Top);
    if (item("Move up")) outline.move(node, Outline::Move::Up);
    if (item("Move down")) outline.move(node, Outline::Move::Down);
    if (item("Hide")) {
        outline.edit(node, [](NodeState& state) { state.pinned = false; });
        outline.setHidden(node, true);
    }
    if (item("Hide all others")) outline.hideAllBut(node);
    if (own.kind != OutlineNode::Kind::Track) return;

    const auto track = static_cast<TrackId>(own.subject);
    if (item("How busy was it?")) showBusy(context, track);
    if (context.trace.track(track).laneCount < 2) return;
    int depth = own.depthLimit;
    numberField("Depth", depth, 0, INT32_MAX, "Rows of this track to draw; 0 follows the Tracks panel");
    if (depth != own.depthLimit) outline.edit(node, [&](NodeState& state) { state.depthLimit = depth; });
}

}  // namespace zs::ui
