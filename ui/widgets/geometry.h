#pragma once

#include <imgui.h>

namespace zs::ui {

struct Rect {
    ImVec2 min;
    ImVec2 max;

    static Rect at(ImVec2 corner, ImVec2 size) { return {corner, {corner.x + size.x, corner.y + size.y}}; }
    [[nodiscard]] float width() const { return max.x - min.x; }
    [[nodiscard]] float height() const { return max.y - min.y; }
    [[nodiscard]] ImVec2 size() const { return {width(), height()}; }
    [[nodiscard]] ImVec2 center() const { return {(min.x + max.x) / 2, (min.y + max.y) / 2}; }
    [[nodiscard]] bool contains(ImVec2 point) const {
        return point.x >= min.x && point.x < max.x && point.y >= min.y && point.y < max.y;
    }

    // Each removes a strip from one side and returns it.
    Rect cutTop(float size) {
        min.y += size;
        return {{min.x, min.y - size}, {max.x, min.y}};
    }
    Rect cutBottom(float size) {
        max.y -= size;
        return {{min.x, max.y}, {max.x, max.y + size}};
    }
    Rect cutLeft(float size) {
        min.x += size;
        return {{min.x - size, min.y}, {min.x, max.y}};
    }
    Rect cutRight(float size) {
        max.x -= size;
        return {{max.x, min.y}, {max.x + size, max.y}};
    }
};

inline void fill(ImDrawList& draw, const Rect& rect, ImU32 color, float rounding = 0) {
    draw.AddRectFilled(rect.min, rect.max, color, rounding);
}

}  // namespace zs::ui
