#pragma once

#include <imgui.h>

#include "ui/context.h"

namespace zs::ui {

/// What there is to say of a spot: in its tooltip, in the Details panel and on the clipboard.
struct SpotFacts {
    /// Which of J and K follows a line's link.
    enum class Way : std::uint8_t { Aside, Back, On };
    struct Line {
        std::string label;
        std::string value;
        std::string remark;
        std::optional<Place> link;
        Way way = Way::Aside;
    };

    [[nodiscard]] std::optional<Place> along(bool forward) const;
    [[nodiscard]] std::string asText() const;

    std::string title;
    ImU32 tint = 0;
    std::string subtitle;
    std::vector<Line> lines;
    StackId stack = StackId::None;
};

/// The trace must have the spot; see timeOf().
SpotFacts factsOf(const Trace& trace, const Spot& spot);
/// The same of a message or an instant, with its flows.
SpotFacts factsOf(const Trace& trace, MessageIndex index);
void drawSpotTooltip(const Context& context, const Spot& spot);
ImU32 lockColor(LockState state);

}  // namespace zs::ui
