#pragma once

#include <memory>
#include <optional>

#include "core/analysis/bulk.h"
#include "core/analysis/explain/inquiry.h"
#include "core/analysis/search.h"
#include "core/formats/file_set.h"
#include "core/model/zone_set.h"
#include "ui/frame_sets.h"
#include "ui/jobs.h"
#include "ui/pinned_track.h"
#include "ui/selection.h"
#include "ui/settings.h"
#include "ui/timeline/outline.h"
#include "ui/view_history.h"

namespace zs::ui {

/// Zones that are lit up on the timeline.
struct Highlight {
    std::shared_ptr<const ZoneSet> zones;  ///< Null for none.
    std::string reason;
    std::optional<Arg> argument;  ///< Set when the zones are those with this argument.
};

inline constexpr std::string_view kSearchReason = translatable("Search");

/// What the timeline brings into view when it next draws: a track or a lane of it, or else a heading.
struct ScrollTarget {
    TrackId track = TrackId::None;
    std::optional<LaneId> lane;
    std::optional<std::uint32_t> heading;  ///< A node of the outline, to be put at the top.
};

/// An open trace, and the state of the view that the timeline and the panels share.
struct Session {
    Session(std::shared_ptr<const Trace> opened, std::string name);

    /// Takes the next snapshot of a live capture, and keeps the view.
    void grow(std::shared_ptr<const Trace> later);
    /// Takes what was found of the trace's conventions, with the frames that they make.
    void adopt(std::shared_ptr<const Conventions> found);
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
    /// Selects only it, and moves the view if it cannot be seen.
    void follow(const Place& place);
    /// The time of the selected spot, if there is one.
    [[nodiscard]] std::optional<TimeRange> spotTime() const {
        return selection.spot ? timeOf(*trace, *selection.spot) : std::nullopt;
    }
    /// Where times are counted from: the trace's start, unless that is a stray event days before the rest.
    [[nodiscard]] Nanos origin() const;
    void scrollTo(TrackId track) { scrollTarget = {.track = track}; }
    /// Back or Forward, to another view with its selection and filter.
    void retrace(bool forward);
    [[nodiscard]] Filter filter() const;
    [[nodiscard]] bool canReload() const;

    std::shared_ptr<const Trace> trace;
    std::shared_ptr<const Trace> analysed;  ///< The same, or the snapshot of the last refresh().
    Edition edition;
    bool isFollowing = false;  ///< The view is on the newest data of a live capture.
    std::string title;
    FileSet files;  ///< Empty if it did not come from files.
    Outline outline;
    Bulk bulk;
    Camera camera;
    FrameSets frameSets;
    /// Empty at first for a file that opens at once or a capture, where SessionWork finds them.
    std::shared_ptr<const Conventions> conventions = std::make_shared<Conventions>();
    bool lacksConventions = true;
    std::shared_ptr<const std::vector<Stint>> path;  ///< The critical path of what Explain shows.
    SystemThreadId pointedThread = SystemThreadId::None;  ///< It is lit on all cores.
    Selection selection;
    std::optional<ScrollTarget> scrollTarget;
    std::vector<Bookmark> marks;
    std::shared_ptr<const SearchHits> searchHits;
    ViewHistory history;
    Highlight highlight;
    std::optional<double> shareOfFile;  ///< If the trace is only the start of a file that is still loading.
    std::shared_ptr<const ZoneSet> zonesInBars;  ///< Their part of each frame shows in the frame bars.
    std::vector<std::shared_ptr<const PinnedTrack>> pinned;
    std::vector<std::string> queriesToPin;  ///< From a saved view; each becomes a pinned track once it has run.
};

}  // namespace zs::ui
