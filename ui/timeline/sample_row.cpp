#include "ui/timeline/row_paint.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

void drawSamples(Canvas& canvas, float top, TrackId thread) {
    const Context& context = canvas.context;
    const Table<Sample>& samples = context.trace.timedSamples(context.trace.track(thread))->samples;
    const auto dot = [&](const Mark& mark, ImU32 tint) {
        canvas.draw.AddCircleFilled({mark.x, top + px(3.5F)}, px(4) / 2, tint, 6);
    };
    const std::optional<Mark> hit = paintMarks(
        canvas, samples.size(), px(4), canvas.pointsAt(top, top + px(7)),
        [&](std::size_t index) { return samples.get<&Sample::time>(index); },
        [&](const Mark& mark) {
            dot(mark, context.trace.stacks[samples[mark.first].stack].inKernel ? color::kKernelSample : color::kSample);
        });
    markSpots(canvas, hit ? std::optional(Spot{Spot::Kind::Sample, thread, 0, hit->first}) : std::nullopt, top + px(1),
              top + px(7), [&](const Spot& spot) { return spot.kind == Spot::Kind::Sample && spot.thread == thread; });
    if (!hit || hit->count == 1) return;
    canvas.hit.describe = [first = canvas.hit.describe, others = hit->count - 1] {
        first();
        text(tr("and {}", tr.counted(others, "more sample")), color::kFaint);
    };
}

}  // namespace

Row sampleRow(TrackId thread) { return shortRow(px(7), drawSamples, thread); }

}  // namespace zs::ui
