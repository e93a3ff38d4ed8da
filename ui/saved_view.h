#pragma once

#include <map>

#include "core/formats/file_set.h"
#include "ui/session.h"

namespace zs::ui {

/// What comes back when the same files are opened again.
struct SavedView {
    static SavedView of(const Session& session);
    /// The pinned queries are left in the session's `queriesToPin`, to be run.
    void applyTo(Session& session) const;
    /// Adds those of the file's own marks that the user has not deleted or changed.
    void takeFileMarks(const std::vector<Bookmark>& inFile);
    void dropMarks() { marks = fileMarks = {}; }
    /// Nothing of theirs is lost.
    void join(const SavedView& theirs);
    /// Does to this what a window did to get from `before` to `now`.
    void applyChanges(const SavedView& before, const SavedView& now);
    bool operator==(const SavedView&) const = default;

    /// From the trace's start, so that it still fits when the program is recorded anew. Nothing for the whole trace.
    std::optional<TimeRange> window;
    std::vector<Bookmark> marks;
    std::vector<Bookmark> fileMarks;  ///< Those that the file itself had, so that one that was deleted stays away.
    std::map<std::string, NodeState> nodes;  ///< By Outline::keys().
    std::vector<std::string> queries;
    Alignment alignment = Alignment::Clock;
    std::vector<Nanos> offsets;
};

/// Nothing if there is no file. Version 1 counted its marks from `traceStart`. See readStored() and writeStored().
std::optional<SavedView> loadView(const std::filesystem::path& file, Nanos traceStart);
void saveView(const SavedView& view, std::span<const std::filesystem::path> traces, const std::filesystem::path& file);

}  // namespace zs::ui
