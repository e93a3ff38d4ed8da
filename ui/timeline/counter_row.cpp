#include <fmt/core.h>

#include "ui/timeline/counter_paint.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

class CounterRow final : public Row {
public:
    CounterRow(CounterId counter, std::uint32_t node, int height, bool ofCore)
        : counter_(counter),
          node_(node),
          height_(static_cast<float>(height > 0 ? std::clamp(height, 12, 1000)
                                     : ofCore   ? 17
                                                : 48)),
          ofCore_(ofCore) {}

    [[nodiscard]] double height() const override { return px(height_); }

    void draw(Canvas& canvas, double rowTop) const override {
        const Counter& counter = canvas.context.trace.counters[raw(counter_)];
        const auto top = static_cast<float>(rowTop);
        const ImU32 line = mix(
            counter.color ? rgb(counter.color.rgb()) : paletteColor(ofCore_ ? raw(counter.unit) : raw(counter_) + 1),
            counter.color ? color::kMuted : color::kContrast, 70);
        paintCounter(canvas, counter, {top, top + px(height_ - (ofCore_ ? 1.0F : 4.0F))}, line, !ofCore_);
        if (counter.cpu) paintRowLabel(canvas, top, fmt::format("Core {}", *counter.cpu));
        const float bottom = top + px(height_);
        if (!canvas.pointsAt(bottom - px(4), bottom)) return;
        fill(canvas.draw, {{canvas.area.min.x, bottom - px(2)}, {canvas.area.max.x, bottom}}, color::kAccent);
        canvas.hit = {.resize = [&outline = canvas.context.session.outline, node = node_, from = height_](float moved) {
            outline.edit(node, [&](NodeState& state) {
                state.height = std::clamp(static_cast<int>(from + moved / currentScale()), 12, 1000);
            });
        }};
    }

private:
    CounterId counter_;
    std::uint32_t node_;
    float height_;
    bool ofCore_;
};

}  // namespace

std::unique_ptr<Row> makeCounterRow(CounterId counter, std::uint32_t node, int height, bool ofCore) {
    return std::make_unique<CounterRow>(counter, node, height, ofCore);
}

}  // namespace zs::ui
