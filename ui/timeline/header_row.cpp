#include <algorithm>
#include <cmath>

#include "core/base/units.h"
#include "ui/timeline/folded_activity.h"
#include "ui/timeline/row.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

bool isTopHeading(const OutlineNode& node) { return node.level == 0 || node.kind == OutlineNode::Kind::Process; }

float headerHeight(const OutlineNode& node) { return px(isTopHeading(node) ? 22 : 18); }

/// Says that there are highlighted zones under a folded heading.
void drawHiddenHits(Canvas& canvas, std::uint32_t heading, ImVec2 corner) {
    const auto& lit = canvas.context.session.highlight.zones;
    const std::vector<OutlineNode>& nodes = canvas.context.session.outline.nodes();
    std::uint64_t hits = 0;
    for (std::uint32_t index = heading; lit && index < nodes[heading].end; ++index) {
        if (nodes[index].kind != OutlineNode::Kind::Track) continue;
        const Track& track = canvas.context.trace.tracks[nodes[index].subject];
        hits += ZoneSet::countIn(lit->blocksOf(LaneId{track.firstLane}, track.laneCount));
    }
    if (hits > 0)
        drawText(canvas.draw, corner, tr("{} highlighted inside", formatCount(hits)), color::kHighlight, Face::Small);
}

void drawSampleSwitch(Canvas& canvas, std::uint32_t index, const Rect& room) {
    Outline& outline = canvas.context.session.outline;
    const OutlineNode& node = outline.nodes()[index];
    if (node.kind != OutlineNode::Kind::Track || canvas.context.trace.tracks[node.subject].twin == TrackId::None)
        return;
    const bool isOn =
        showsSampledZones(canvas.context.trace.tracks[node.subject], node, canvas.context.options.drawSampledZones);
    if (!isOn && !canvas.pointsAt(room.min.y - px(2), room.max.y)) return;
    const std::string_view label = isOn ? tr("hide sampled zones") : tr("show samples as zones");
    const bool hovered =
        canvas.pointer && Rect::at(room.min, {textWidth(label, Face::Small), room.height()}).contains(*canvas.pointer);
    drawText(canvas.draw, room.min, label, hovered ? color::kText : color::kSample, Face::Small, room.width());
    if (hovered)
        canvas.hit = {.click = [&outline, index] {
            outline.edit(index, [](NodeState& state) { state.flipsSampledZones = !state.flipsSampledZones; });
        }};
}

void drawHeader(Canvas& canvas, float top, std::uint32_t index) {
    Outline& outline = canvas.context.session.outline;
    const OutlineNode& node = outline.nodes()[index];
    const bool isTop = isTopHeading(node);
    const Rect rect{{canvas.area.min.x, top}, {canvas.area.max.x, top + headerHeight(node)}};
    if (isTop) fill(canvas.draw, rect, color::kBar);
    fill(canvas.draw, Rect::at(rect.min, {rect.width(), 1}),
         isTop ? color::kBorder : mix(color::kCanvas, color::kBorder, 150));

    const Face face = isTop && node.kind != OutlineNode::Kind::Quiet ? Face::Bold : Face::Regular;
    const float y = std::round(rect.center().y - textHeight() / 2 + (isTop ? 0 : 0.5F));
    float x = rect.min.x + px(6) + px(12) * static_cast<float>(node.level);
    const float room = std::max(px(120), rect.width() * 0.6F);
    const float right =
        x + px(16) + std::min(room, textWidth(node.title, face)) + px(10) + textWidth(node.detail, Face::Small);
    if (outline.isFolded(index)) {
        const ImU32 ground = isTop ? color::kBar : color::kCanvas;
        canvas.activity.draw(canvas.context, index, canvas.view,
                             {{rect.min.x, top + px(3)}, {rect.max.x, rect.max.y - px(1)}},
                             mix(ground, node.kind == OutlineNode::Kind::Cpus ? color::kRunning : color::kAccent, 120));
        fill(canvas.draw, {{rect.min.x, top + 1}, {right + px(6), rect.max.y}}, withAlpha(ground, 225));
    }
    const bool hovered =
        canvas.pointsAt(rect.min.y, rect.max.y) && (isTop || outline.isFolded(index) || canvas.pointer->x < right);
    const ImU32 tint = hovered ? color::kAccent : outline.isFolded(index) ? color::kMuted : color::kText;
    drawText(canvas.draw, {x, y}, outline.isFolded(index) ? icon::kCollapsed : icon::kExpanded,
             hovered ? tint : color::kMuted);
    x += px(16);
    x += drawText(canvas.draw, {x, y}, node.title, tint, face, room) + px(10);
    x +=
        drawText(canvas.draw, {std::round(x), y + px(1)},
                 node.pinned && node.level > 0 ? outline.nodes()[node.parent].title + " · " + node.detail : node.detail,
                 isTop ? color::kMuted : color::kFaint, Face::Small, rect.max.x - x) +
        px(14);
    if (outline.isFolded(index)) drawHiddenHits(canvas, index, {std::round(x), y + px(1)});
    else drawSampleSwitch(canvas, index, {{std::round(x), y + px(1)}, rect.max});
    if (!hovered) return;
    const auto fold = [&outline, index, collapsed = outline.isFolded(index)] {
        outline.edit(index, [&](NodeState& state) { state.collapsed = !collapsed; });
    };
    canvas.hit = {.click = fold, .doubleClick = fold};
}

}  // namespace

Row headerRow(const Outline& outline, std::uint32_t node) {
    return shortRow(headerHeight(outline.nodes()[node]), drawHeader, node);
}

}  // namespace zs::ui
