#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/formats/chrome/event_text.h"

namespace zs::chrome {

/// Gives each process and track its `pid` and `tid`, as text for EventText::begin(), and writes their names. In JSON,
/// the zones of one tid nest by their times; so each set of rows of a track that is no thread gets a tid of its own.
class Places {
public:
    Places(const Trace& trace, EventText& out);

    [[nodiscard]] const std::string& of(ProcessId id) const { return processes_[raw(id)]; }
    [[nodiscard]] const std::string& of(TrackId id) const { return tracks_[raw(id)]; }
    /// For the zones under a lane of depth 0. It names a new tid, so ask once for each.
    [[nodiscard]] std::string ofRows(LaneId top);

private:
    /// The file's own id if it has one and that is free; else a number that nothing else has.
    std::string idFor(const Ident& wanted, std::set<std::string>& taken);
    std::string freshId();
    std::string describe(const Track& track, std::string_view tid);
    void describe(std::string_view place, std::string_view name, std::string_view key, std::string json);

    const Trace& trace_;
    EventText& out_;
    std::vector<std::string> processes_;
    std::vector<std::string> tracks_;
    std::set<std::int64_t> numbers_;
    std::int64_t next_ = 1'000'000'000;
};

/// Whether all its sets of rows have one tid. So it is for a thread, unless it has a part's stand-in: by its times
/// alone, that could fall into a zone which only overlaps its parent.
bool hasOneTid(const Trace& trace, TrackId id);
/// Whether its zones are written among those of its parent, where PyTorch has them.
bool isOnParent(const Trace& trace, TrackId id);

}  // namespace zs::chrome
