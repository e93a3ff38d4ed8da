#include <fmt/core.h>

#include "ui/timeline/row_paint.h"
#include "ui/widgets/theme.h"

namespace zs::ui {
namespace {

/// `height` is before scaling.
void drawCounter(Canvas& canvas, float top, CounterId id, std::uint32_t node, float height, bool ofCore) {
    const Counter& counter = canvas.context.trace.counters[raw(id)];
    const ImU32 line =
        mix(counter.color ? rgb(counter.color.rgb()) : paletteColor(ofCore ? raw(counter.unit) : raw(id) + 1),
            counter.color ? color::kMuted : color::kContrast, 70);
    CounterScale scale = canvas.context.session.outline.nodes()[node].scale;
    if (ofCore && scale.kind == CounterScale::Kind::View) scale.kind = CounterScale::Kind::Whole;
    paintCounter(canvas, counter, {top, top + px(height - (ofCore ? 1.0F : 4.0F))}, {line, scale, !ofCore, id});
    if (counter.cpu) paintRowLabel(canvas, top, tr("Core {}", *counter.cpu));
    const float bottom = top + px(height);
    if (!canvas.pointsAt(bottom - px(4), bottom)) return;
    fill(canvas.draw, {{canvas.area.min.x, bottom - px(2)}, {canvas.area.max.x, bottom}}, color::kAccent);
    canvas.hit = {.resize = [&outline = canvas.context.session.outline, node, from = height](float moved) {
        outline.edit(node, [&](NodeState& state) {
            state.height = std::clamp(static_cast<int>(from + moved / currentScale()), 12, 1000);
        });
    }};
}

}  // namespace

Row counterRow(CounterId counter, std::uint32_t node, int height, bool ofCore) {
    const int usual = ofCore ? 16 : 42;
    const auto own = static_cast<float>(height > 0 ? std::clamp(height, 12, 1000) : usual);
    return shortRow(px(own), drawCounter, counter, node, own, ofCore);
}

}  // namespace zs::ui
