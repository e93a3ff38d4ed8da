#pragma once

#include <memory>
#include <optional>
#include <set>

#include "core/analysis/search.h"
#include "core/formats/file_set.h"
#include "ui/frame_sets.h"
#include "ui/jobs.h"
#include "ui/pinned_track.h"
#include "ui/settings.h"
#include "ui/timeline/outline.h"
#include "ui/view_history.h"

namespace zs::ui {

/// Zones that are lit up on the timeline.
struct Highlight {
    std::shared_ptr<const std::vector<ZoneId>> zones;  ///< In order of id; null for none.
    std::string reason;
    std::optional<Arg> argument;  ///< Set when the zones are those with this argument.
};

inline constexpr std::string_view kSearchReason = "Search";

enum class RangeScope : std::uint8_t { Whole, Visible, Measured, Area };

/// A rectangle of the timeline.
struct Area {
    TimeRange time;
    std::set<TrackId> tracks;
    bool operator==(const Area&) const = default;
};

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
    std::vector<std::string> pinQueries;
    std::optional<std::uint32_t> scrollToNode;
    std::optional<TrackId> loadOf;
    std::optional<std::size_t> nameMark;
    std::optional<bool> searchStep;  ///< Whether forward.
    std::optional<FileSet> reload;
    bool addFile = false;
    bool focusSearchBox = false;
    bool focusTrackFilter = false;
    bool focusSearch = false;
    bool scrollToMessage = false;
};

/// An open trace, and the state of the view that the timeline and the panels share.
struct Session {
    Session(std::shared_ptr<const Trace> opened, std::string name);

    /// Takes the next snapshot of a live capture, and keeps the view.
    void grow(std::shared_ptr<const Trace> later);
    /// Has the panels catch up with it.
    void refresh();

    /// Selects the zone, zooms to it and scrolls its lane into view.
    void goTo(ZoneId zone);
    void goTo(MessageIndex message);
    /// Selects the zone, and moves the view only if it cannot be seen.
    void select(ZoneId zone);
    void goTo(const Bookmark& mark);
    /// Selects the zone, and zooms only if it would be too small to see.
    void show(ZoneId zone);
    void retrace(bool forward);
    /// On the measured range, the selection, or else the middle of the view.
    void addMark();
    [[nodiscard]] bool canReload() const;
    /// Opens Find zone on exactly this site.
    void findSite(SiteId site, RangeScope scope = RangeScope::Whole);
    void explain(Requests::Subject subject);
    void showCalls(StringId name, bool inSamples);
    /// A time as the user reads it: counted from `origin`.
    [[nodiscard]] std::string timeText(Nanos time) const;

    std::shared_ptr<const Trace> trace;
    std::shared_ptr<const Trace> analysed;  ///< The same, or the snapshot of the last refresh().
    Edition edition;
    bool isFollowing = false;  ///< The view is on the newest data of a live capture.
    std::string title;
    FileSet files;  ///< Empty if it did not come from files.
    Nanos origin = 0;
    Outline outline;
    Camera camera;
    FrameSets frameSets;
    SystemThreadId pointedThread = SystemThreadId::None;  ///< It is lit on all cores.
    std::optional<ZoneId> selectedZone;
    std::optional<MessageIndex> selectedMessage;
    std::optional<TimeRange> measured;
    std::optional<Area> area;
    std::vector<Bookmark> marks;
    std::shared_ptr<const SearchHits> searchHits;
    ViewHistory history;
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
    TraceJobs jobs{workers, session.edition};
};

}  // namespace zs::ui
