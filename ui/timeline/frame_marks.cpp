#include <fmt/core.h>

#include <algorithm>

#include "ui/timeline/decorations.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/picture.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

float lineHeight() { return px(17); }

void drawSet(Canvas& canvas, const FrameSet& set, bool chosen, bool named, float top) {
    const float labelsFrom =
        named ? canvas.area.min.x + textWidth(set.title(tr), Face::Small) + px(10) : canvas.area.min.x;
    const float bottom = top + lineHeight() - px(2);
    const std::span<const Box> boxes = boxesOf(canvas, set.frames);
    paintBoxes(canvas, boxes, top, bottom, [&](const Box& box) {
        return chosen && box.zone >= set.firstWhole && box.zone < set.endOfWhole ? color::kControlHover
                                                                                 : color::kControl;
    });
    for (const Box& box : boxes) {
        if (!hasRoomForLabel(canvas, box)) continue;
        const bool whole = box.zone >= set.firstWhole && box.zone < set.endOfWhole;
        const std::string time = durationText(set.timeOf(box.zone).length());
        const float room = std::min(box.right, canvas.area.max.x) - std::max(box.left, labelsFrom) - px(8);
        for (const std::string& label : {fmt::format("{} · {}", set.frameTitle(box.zone, tr), time), time}) {
            if (textWidth(label, Face::Small) > room) continue;
            paintBoxLabel(canvas, box, top, bottom - top, label, chosen && whole ? color::kText : color::kMuted,
                          labelsFrom);
            break;
        }
    }
    if (named) paintRowLabel(canvas, top, set.title(tr));
    const std::optional<ZoneIndex> frame = pointedSpan(canvas, set.frames, top, top + lineHeight());
    if (!frame) return;
    const auto zoom = [&camera = canvas.context.session.camera, range = set.timeOf(*frame)] { camera.frame(range); };
    canvas.hit = {.describe = [&trace = canvas.context.trace, &set, frame] { drawFrameTooltip(trace, set, *frame); },
                  .click = zoom};
}

}  // namespace

float frameMarksHeight(const Context& context) {
    return lineHeight() *
           static_cast<float>(std::ranges::count(context.session.frameSets.entries, true, &FrameSets::Entry::visible));
}

void drawFrameMarks(Canvas& canvas) {
    const FrameSets& sets = canvas.context.session.frameSets;
    const bool several = frameMarksHeight(canvas.context) > lineHeight();
    float top = canvas.area.min.y + px(1);
    for (const auto& [set, visible] : sets.entries) {
        if (!visible) continue;
        drawSet(canvas, *set, set.get() == sets.chosen(), several || !set->name.empty(), top);
        top += lineHeight();
    }
}

void drawFrameOverlay(Canvas& canvas) {
    const FrameSets& sets = canvas.context.session.frameSets;
    if (sets.chosen() == nullptr) return;
    const FrameSet& set = *sets.chosen();
    const auto band = [&](float left, float right, ImU32 tint) {
        fill(canvas.draw, {{left, canvas.area.min.y}, {right, canvas.area.max.y}}, tint);
    };
    for (const Box& box : boxesOf(canvas, set.frames)) {
        if (sets.entries[sets.chosenIndex].visible && !box.merged && box.right - box.left > px(40))
            band(box.left, box.left + 1, withAlpha(color::kContrast, 26));
        if (!canvas.context.options.drawFrameTargets || box.zone < set.firstWhole || box.zone >= set.endOfWhole)
            continue;
        const TimeRange frame = set.timeOf(box.zone);
        const Nanos target = set.deadlineOf(box.zone).value_or(canvas.context.options.frameTarget());
        const float late = std::round(canvas.view.xOf(frame.start + target));
        if (frame.length() > target)
            band(late, std::max(late + 1, std::round(canvas.view.xOf(frame.end))), rgb(0xFF4444, 33));
    }
}

void drawFrameTooltip(const Trace& trace, const FrameSet& set, ZoneIndex frame) {
    const Nanos time = set.timeOf(frame).length();
    text(set.frameTitle(frame, tr), color::kText, Face::Bold);
    figure(tr("Time"), durationText(time),
           frame >= set.endOfWhole ? tr("until the trace ends")
           : time == 0             ? ""
                                   : tr("{:.1f} FPS", 1e9 / static_cast<double>(time)));
    if (const std::optional<Nanos> deadline = set.deadlineOf(frame)) figure(tr("Deadline"), durationText(*deadline));
    if (!set.facts.empty() && !set.facts[frame].verdict.empty()) figure(tr("Verdict"), set.facts[frame].verdict);
    const std::uint32_t image = set.frames.key(frame);
    if (image == 0 || image > trace.frameImages.size()) return;
    const FrameImages::Shape shape = trace.frameImages.shape(image - 1);
    picture(trace.frameImages.pixels(image - 1), shape.width, shape.height);
}

}  // namespace zs::ui
