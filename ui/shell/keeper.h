#pragma once

#include <future>

#include "ui/jobs.h"
#include "ui/saved_view.h"
#include "ui/settings.h"

namespace zs::ui {

/// Keeps the settings, and the view of the open files, on disk from one run to the next.
class Keeper {
public:
    /// The views are in a folder beside `settingsFile`. If that is empty, nothing is read or written. Failures go to
    /// `notice`.
    Keeper(std::filesystem::path settingsFile, Workers& workers, std::string& notice)
        : settingsFile_(std::move(settingsFile)), workers_(workers), notice_(notice) {}

    Settings readSettings();
    SavedView readView(const FileSet& files);
    [[nodiscard]] std::filesystem::path viewFileOf(const FileSet& files) const;
    /// From now on save() keeps the view of `files`, whose file holds `stored`.
    void keepView(const FileSet& files, SavedView stored);
    void dropView() { viewFile_.clear(); }

    /// Writes what has changed, in the background: a sync can take many frames. When `leaving` it waits for the disk,
    /// and only then does a mere move of the view count. `session` may be null.
    void save(const Settings& settings, const Session* session, bool leaving);
    /// Takes note of a write that has ended.
    void update();

private:
    void awaitWrite();

    std::filesystem::path settingsFile_;
    Workers& workers_;
    std::string& notice_;
    Settings savedSettings_;
    std::filesystem::path viewFile_;
    SavedView savedView_;
    std::future<void> writing_;
};

}  // namespace zs::ui
