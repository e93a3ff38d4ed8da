#pragma once

#include <functional>

#include "core/analysis/calls/call_tree.h"
#include "ui/context.h"
#include "ui/widgets/geometry.h"

namespace zs::ui {

/// A call tree as a flame graph that grows downward. A click zooms into a node, and one on a row above zooms out.
class FlameView {
public:
    struct Style {
        std::function<ImU32(NodeIndex)> color;
        std::function<void(NodeIndex)> describe;  ///< Adds to the tooltip; may be empty.
    };

    /// Fills the space that is left. The zoom is kept, by name, when the tree changes.
    void draw(Context& context, const Trace& trace, const std::shared_ptr<const CallTree>& tree, const Style& style);
    [[nodiscard]] NodeIndex zoomed() const { return zoomed_; }
    /// The node that was right-clicked in the last draw(), if any.
    std::optional<NodeIndex> takeRightClick() { return std::exchange(rightClicked_, std::nullopt); }
    void zoomTo(NodeIndex node) { zoomed_ = node; }
    /// The first node with this name, if any.
    static std::optional<NodeIndex> nodeNamed(const CallTree& tree, StringId name);

private:
    struct Cell {
        NodeIndex node;
        float left;
        float right;
        std::uint32_t row;
    };

    void adopt(const std::shared_ptr<const CallTree>& tree);
    void layOut(const Rect& area);
    [[nodiscard]] Rect rectOf(const Cell& cell, const Rect& area) const;
    void drawOrigins(ImDrawList& draw, const Rect& area) const;
    void describe(const Trace& trace, NodeIndex index) const;

    std::shared_ptr<const CallTree> tree_;
    NodeIndex zoomed_ = 0;
    std::optional<NodeIndex> rightClicked_;
    std::vector<Cell> cells_;
    std::uint32_t rows_ = 0;
    double scroll_ = 0;
};

}  // namespace zs::ui
