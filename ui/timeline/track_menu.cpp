#include "ui/panels/links.h"
#include "ui/timeline/decorations.h"
#include "ui/widgets/controls.h"

namespace zs::ui {
namespace {

void drawScaleChoice(const Trace& trace, Outline& outline, std::uint32_t node) {
    using Fit = CounterScale::Kind;
    CounterScale scale = outline.nodes()[node].scale;
    heading(tr("Scale"));
    if (radio(tr("Fit the view"), scale.kind == Fit::View)) scale.kind = Fit::View;
    if (radio(tr("Leave out outliers"), scale.kind == Fit::WithoutOutliers)) scale.kind = Fit::WithoutOutliers;
    if (radio(tr("All values, from zero"), scale.kind == Fit::Whole)) scale.kind = Fit::Whole;
    if (radio(tr("Fixed"), scale.kind == Fit::Fixed)) {
        const Series& points = trace.counters[outline.nodes()[node].subject].points;
        const ValueRange all = points.empty() ? ValueRange() : points.extremes(0, points.size());
        scale = scale.low != scale.high ? CounterScale{Fit::Fixed, scale.low, scale.high}
                                        : CounterScale{Fit::Fixed, all.min, all.max};
    }
    if (scale.kind == Fit::Fixed) {
        realField(tr("Highest"), scale.high);
        realField(tr("Lowest"), scale.low);
    }
    if (scale != outline.nodes()[node].scale) outline.edit(node, [&](NodeState& state) { state.scale = scale; });
}

}  // namespace

void drawTrackMenu(Context& context, std::uint32_t node) {
    Outline& outline = context.session.outline;
    const OutlineNode& own = outline.nodes()[node];
    int id = 0;
    const auto item = [&](std::string_view label) { return link(++id, label); };
    text(own.title, color::kMuted);
    if (item(own.pinned ? tr("Unpin") : tr("Pin to the top")))
        outline.edit(node, [](NodeState& state) { state.pinned = !state.pinned; });
    if (item(tr("Move to the start"))) outline.move(node, Outline::Move::Top);
    if (item(tr("Move up"))) outline.move(node, Outline::Move::Up);
    if (item(tr("Move down"))) outline.move(node, Outline::Move::Down);
    if (item(tr("Hide"))) {
        outline.edit(node, [](NodeState& state) { state.pinned = false; });
        outline.setHidden(node, true);
    }
    if (item(tr("Hide all others"))) outline.hideAllBut(node);
    if (own.kind == OutlineNode::Kind::Counter) drawScaleChoice(context.trace, outline, node);
    if (own.kind != OutlineNode::Kind::Track) return;

    const auto track = static_cast<TrackId>(own.subject);
    if (item(tr("How busy was it?"))) showBusy(context, track);
    if (context.trace.track(track).laneCount < 2) return;
    int depth = own.depthLimit;
    numberField(tr("Depth"), depth, 0, INT32_MAX, tr("Rows of this track to draw; 0 follows the Tracks panel"));
    if (depth != own.depthLimit) outline.edit(node, [&](NodeState& state) { state.depthLimit = depth; });
}

}  // namespace zs::ui
