#pragma once

#include <map>

#include "core/formats/file_set.h"
#include "ui/session.h"

namespace zs::ui {

/// What comes back when the same files are opened again. Times count from the trace's start, so that they still fit
/// when the program is recorded anew.
struct SavedView {
    static SavedView of(const Session& session);
    /// The pinned queries are left in the session's requests, to be run.
    void applyTo(Session& session) const;
    /// For a trace that starts `earlier`, and has more or other files: the marks stay at their times.
    void keepTimes(Nanos earlier);
    /// For other files, which last for `length` and have a view of their own: nothing of theirs is lost.
    void join(const SavedView& theirs, Nanos length);
    bool operator==(const SavedView&) const = default;

    std::optional<TimeRange> window;  ///< Nothing for the whole trace.
    std::vector<Bookmark> marks;
    std::vector<Bookmark> fileMarks;  ///< Those that the file itself had, so that one that was deleted stays away.
    std::map<std::string, NodeState> nodes;  ///< By Outline::keys().
    std::vector<std::string> queries;
    Alignment alignment = Alignment::Clock;
    std::vector<Nanos> offsets;
};

/// Where the view of these files is kept under `folder`; empty if one of them is no regular file.
std::filesystem::path savedViewFile(const std::filesystem::path& folder, const FileSet& set);
/// See readStored() and writeStored().
SavedView loadView(const std::filesystem::path& file);
void saveView(const SavedView& view, const FileSet& set, const std::filesystem::path& file);

}  // namespace zs::ui
