#pragma once

#include "ui/session.h"

namespace zs::ui {

/// The timeline's headings, each with a check box that shows it, and buttons that move and pin it.
class TrackList {
public:
    /// It scrolls if it is longer than `height`.
    void draw(Session& session, float height);

private:
    static void drawRow(Session& session, std::uint32_t index);

    std::optional<unsigned> version_;
    std::vector<std::uint32_t> listed_;
};

}  // namespace zs::ui
