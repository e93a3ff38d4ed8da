#include <cmath>

#include "ui/timeline/row.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

class HeaderRow final : public Row {
public:
    HeaderRow(std::uint32_t node, bool isTop) : node_(node), isTop_(isTop) {}

    [[nodiscard]] double height() const override { return px(isTop_ ? 26 : 22); }

    void draw(Canvas& canvas, double top) const override {
        Outline& outline = canvas.context.session.outline;
        const OutlineNode& node = outline.nodes()[node_];
        const Rect rect{{canvas.area.min.x, static_cast<float>(top)},
                        {canvas.area.max.x, static_cast<float>(top + height())}};
        if (isTop_) fill(canvas.draw, rect, color::kBar);
        fill(canvas.draw, Rect::at(rect.min, {rect.width(), 1}),
             isTop_ ? color::kBorder : mix(color::kCanvas, color::kBorder, 150));

        const Face face = isTop_ ? Face::Bold : Face::Regular;
        const float y = std::round(rect.center().y - textHeight() / 2);
        float x = rect.min.x + px(6) + px(12) * static_cast<float>(node.level);
        const float room = std::max(px(120), rect.width() * 0.6F);
        const float right =
            x + px(16) + std::min(room, textWidth(node.title, face)) + px(10) + textWidth(node.detail, Face::Small);
        const bool hovered = canvas.pointsAt(rect.min.y, rect.max.y) && (isTop_ || canvas.pointer->x < right);
        const ImU32 tint = hovered ? color::kAccent : node.collapsed ? color::kMuted : color::kText;
        drawText(canvas.draw, {x, y}, node.collapsed ? icon::kCollapsed : icon::kExpanded,
                 hovered ? tint : color::kMuted);
        x += px(16);
        x += drawText(canvas.draw, {x, y}, node.title, tint, face, room) + px(10);
        drawText(canvas.draw, {std::round(x), y + px(1)}, node.detail, isTop_ ? color::kMuted : color::kFaint,
                 Face::Small, rect.max.x - x);
        if (!hovered) return;
        const auto fold = [&outline, index = node_, collapsed = node.collapsed] {
            outline.setCollapsed(index, !collapsed);
        };
        canvas.hit = {.click = fold, .doubleClick = fold};
    }

private:
    std::uint32_t node_;
    bool isTop_;
};

}  // namespace

std::unique_ptr<Row> makeHeaderRow(const Outline& outline, std::uint32_t node) {
    return std::make_unique<HeaderRow>(node, outline.nodes()[node].level == 0);
}

}  // namespace zs::ui
