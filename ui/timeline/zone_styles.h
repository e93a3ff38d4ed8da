#pragma once

#include <absl/container/flat_hash_map.h>
#include <imgui.h>

#include "ui/session.h"

namespace zs::ui {

/// The colours and shortened labels of zones, worked out once for each name.
class ZoneStyles {
public:
    /// Call once a frame. True if the colours may have changed.
    bool refresh(const TimelineOptions& options, unsigned revision);

    ImU32 color(const Trace& trace, TrackId track, SiteId site, NoteId note);
    /// The longest allowed form of `name` that fits `width`, or else the shortest.
    std::string_view label(const Trace& trace, StringId name, float width);

private:
    struct Label {
        std::string text;
        float width;
    };
    absl::flat_hash_map<StringId, std::vector<Label>> labels_;
    std::vector<ImU32> siteColors_;
    TimelineOptions options_;
    std::pair<ImU32, ImU32> theme_;
    unsigned fontGeneration_ = 0;
    unsigned revision_ = 0;
};

}  // namespace zs::ui
