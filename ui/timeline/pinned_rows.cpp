#include "core/base/hash.h"
#include "ui/timeline/decorations.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/probe.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

float headingHeight() { return px(20); }

float heightOf(const PinnedTrack& track) {
    return headingHeight() + (track.lanes.empty()
                                  ? px(48)
                                  : px(18) * static_cast<float>(std::min<std::size_t>(track.lanes.size(), 24)) + px(3));
}

void drawHeading(Canvas& canvas, const std::shared_ptr<const PinnedTrack>& track, const Rect& rect) {
    const Rect close = Rect::at(rect.min, {px(22), rect.height()});
    const bool hovered = canvas.pointer && close.contains(*canvas.pointer);
    drawText(canvas.draw, {rect.min.x + px(6), rect.min.y + px(3)}, icon::kClose,
             hovered ? color::kAccent : color::kMuted, Face::Small);
    drawText(canvas.draw, {close.max.x, rect.min.y + px(3)}, track->title, color::kMuted, Face::Small,
             rect.width() - px(30));
    Probe::record(tr("Unpin"), close);
    if (hovered)
        canvas.hit = {.describe = [] { text(tr("Unpin this track")); },
                      .click = [&session = canvas.context.session, track] { std::erase(session.pinned, track); }};
}

/// Lanes get thinner when there are more than fit, and then share a pixel.
void drawSpans(Canvas& canvas, const PinnedTrack& track, const Rect& rect) {
    const float step = std::min(px(18), rect.height() / static_cast<float>(track.lanes.size()));
    for (std::size_t index = 0; index < track.lanes.size(); ++index) {
        const Lane& lane = track.lanes[index];
        const float top = std::floor(rect.min.y + step * static_cast<float>(index));
        const float tall = std::max(1.0F, std::floor(step) - 1);
        const auto tintOf = [&](const Box& box) { return paletteColor(hashText(track.labels[raw(box.site)])); };
        const std::span<const Box> boxes = canvas.layout.layOut(lane, {}, canvas.view, {});
        paintBoxes(canvas, boxes, top, top + tall, tintOf);
        for (const Box& box : boxes) {
            if (tall >= px(11) && hasRoomForLabel(canvas, box))
                paintBoxLabel(canvas, box, top, tall, track.labels[raw(box.site)], textColorOn(tintOf(box)));
        }
        const auto pointed =
            canvas.pointsAt(top, top + tall + 1) ? zoneAt(lane, canvas.view, canvas.pointer->x, px(2)) : std::nullopt;
        if (!pointed) continue;
        Session& session = canvas.context.session;
        const Zone span = lane.zone(*pointed);
        canvas.hit = {.describe =
                          [span, label = track.labels[raw(span.facts.site)]] {
                              if (!label.empty()) paragraph(label, color::kText, Face::Bold);
                              figure(tr("Time"), span.unfinished ? tr("never ended") : durationText(span.duration));
                              figure(tr("Start"), timeText(span.start));
                          },
                      .click = [&session, span] { session.selection.measured = span.range(); },
                      .doubleClick = [&session, span] { session.camera.frame(span.range()); }};
    }
}

}  // namespace

float pinnedHeight(const Session& session) {
    float height = 0;
    for (const auto& track : session.pinned) height += heightOf(*track);
    return height;
}

void drawPinnedTracks(Canvas& canvas) {
    const Session& session = canvas.context.session;
    Rect rest = canvas.area;
    const float share = rest.height() / std::max(pinnedHeight(session), 1.0F);
    for (const auto& track : session.pinned) {
        Rect rect = rest.cutTop(std::floor(heightOf(*track) * share));
        fill(canvas.draw, rect, mix(color::kCanvas, color::kAccent, 10));
        fill(canvas.draw, rect.cutBottom(1), color::kBorder);
        drawHeading(canvas, track, rect.cutTop(std::min(headingHeight(), rect.height())));
        if (rect.height() < 4) continue;
        if (track->lanes.empty())
            paintCounter(canvas, track->counter, {rect.min.y, rect.max.y - px(3)}, {color::kAccent});
        else drawSpans(canvas, *track, rect);
    }
}

}  // namespace zs::ui
