#pragma once

#include <future>

#include "ui/jobs.h"
#include "ui/settings.h"
#include "ui/view_store.h"

namespace zs::ui {

/// Keeps the settings, and the view of the open files, on disk from one run to the next.
class Keeper {
public:
    /// The views are in a folder beside `settingsFile`. If that is empty, nothing is read or written. Failures go to
    /// `notice`.
    Keeper(std::filesystem::path settingsFile, Workers& workers, std::string& notice)
        : settingsFile_(std::move(settingsFile)),
          store_(settingsFile_.parent_path()),
          workers_(workers),
          notice_(notice) {}

    Settings readSettings();
    [[nodiscard]] const ViewStore& store() const { return store_; }
    /// False if there is no settings file, or once a write has failed.
    [[nodiscard]] bool canWrite() const { return !settingsFile_.empty(); }
    /// That of the open files.
    [[nodiscard]] const ViewKey& key() const { return key_; }
    /// From now on save() keeps the view under `key`, as changes to `stored`.
    void keepView(ViewKey key, SavedView stored);
    void dropView() { key_ = {}; }

    /// Writes what has changed, in the background: a sync can take many frames. When `leaving` it waits for the disk,
    /// and only then does a mere move of the view count. `session` may be null.
    void save(const Settings& settings, const Session* session, bool leaving);
    /// Takes note of a write that has ended.
    void update();

private:
    void awaitWrite();

    std::filesystem::path settingsFile_;
    ViewStore store_;
    Workers& workers_;
    std::string& notice_;
    Settings savedSettings_;
    ViewKey key_;
    SavedView savedView_;
    std::future<std::string> writing_;  // gives a notice
};

}  // namespace zs::ui
