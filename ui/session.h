#pragma once

#include <memory>
#include <optional>

#include "core/model/trace.h"
#include "ui/frame_sets.h"
#include "ui/jobs.h"
#include "ui/pinned_track.h"
#include "ui/settings.h"
#include "ui/timeline/outline.h"
#include "ui/timeline/viewport.h"

namespace zs::ui {

/// Zones that are lit up on the timeline.
struct Highlight {
    std::shared_ptr<const std::vector<ZoneId>> zones;  ///< In order of id; null for none.
    std::string reason;
    std::optional<Arg> argument;  ///< Set when the zones are those with this argument.
};

enum class RangeScope : std::uint8_t { Whole, Visible, Measured };

/// What one part of the interface asks of another, which takes the request when it next draws.
struct Requests {
    struct Place {
        TrackId track{};
        std::optional<LaneId> lane;
    };
    struct Search {
        std::string text;
        std::optional<SiteId> site;  ///< The one match to choose; otherwise all.
        RangeScope scope = RangeScope::Whole;
    };
    /// The callers and callees of a name.
    struct Calls {
        StringId name{};
        bool inSamples = false;
    };
    /// A zone, or else a frame of a set.
    struct Subject {
        std::optional<ZoneId> zone;
        std::shared_ptr<const FrameSet> frames;
        ZoneIndex frame = 0;
        bool operator==(const Subject&) const = default;
    };
    std::optional<Place> scrollTo;
    std::optional<Search> search;
    std::optional<SiteId> framesFrom;
    std::optional<Calls> calls;
    std::optional<Subject> explain;
    std::optional<std::filesystem::path> compareWith;
    std::optional<std::string> query;  ///< SQL to run.
    std::vector<std::string> panels;  ///< To be opened, by key.
    /// Opened once the click cannot become a double click: opening it may move what is under the pointer.
    std::optional<std::string> panelAfterClick;
    bool focusSearch = false;
    bool scrollToMessage = false;
};

/// An open trace, and the state of the view that the timeline and the panels share.
struct Session {
    Session(std::shared_ptr<const Trace> opened, std::string name);

    /// Selects the zone, zooms to it and scrolls its lane into view.
    void goTo(ZoneId zone);
    void goTo(MessageIndex message);
    /// Selects the zone, and moves the view only if it cannot be seen.
    void select(ZoneId zone);
    /// Opens Find zone on exactly this site.
    void findSite(SiteId site, RangeScope scope = RangeScope::Whole);
    void explain(Requests::Subject subject);
    void showCalls(StringId name, bool inSamples);
    /// A time as the user reads it: counted from the trace's start.
    [[nodiscard]] std::string timeText(Nanos time) const;

    std::shared_ptr<const Trace> trace;
    std::string title;
    Outline outline;
    Camera camera;
    FrameSets frameSets;
    SystemThreadId pointedThread = SystemThreadId::None;  ///< It is lit on all cores.
    std::optional<ZoneId> selectedZone;
    std::optional<MessageIndex> selectedMessage;
    std::optional<TimeRange> measured;
    Highlight highlight;
    std::vector<std::shared_ptr<const PinnedTrack>> pinned;
    Requests requests;
};

/// All that a panel or the timeline works with.
struct Context {
    Session& session;
    const Trace& trace;
    Settings& settings;
    TimelineOptions& options;
    Workers& workers;
};

}  // namespace zs::ui
