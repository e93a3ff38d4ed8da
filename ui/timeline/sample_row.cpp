#include "core/base/units.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

void drawSamples(Canvas& canvas, float top, TrackId thread) {
    const Context& context = canvas.context;
    const Table<Sample>& samples = context.trace.timedSamples(context.trace.track(thread))->samples;
    const auto dot = [&](const Mark& mark, ImU32 tint) {
        canvas.draw.AddCircleFilled({mark.x, top + px(4)}, px(4) / 2, tint, 6);
    };
    const std::optional<Mark> hit = paintMarks(
        canvas, samples.size(), px(4), canvas.pointsAt(top, top + px(8)),
        [&](std::size_t index) { return samples[index].time; },
        [&](const Mark& mark) {
            dot(mark, context.trace.stacks[samples[mark.first].stack].inKernel ? color::kKernelSample : color::kSample);
        });
    if (!hit) return;
    dot(*hit, color::kContrast);
    canvas.hit = {.describe = [&context, sample = samples[hit->first], count = hit->count] {
        text(count == 1 ? "Stack sample" : "First of " + formatCount(count, "stack sample"), color::kText, Face::Bold);
        figure("At", timeText(sample.time));
        drawTooltipStack(context, sample.stack);
    }};
}

}  // namespace

Row sampleRow(TrackId thread) { return shortRow(px(8), drawSamples, thread); }

}  // namespace zs::ui
