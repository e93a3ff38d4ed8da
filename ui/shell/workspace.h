#pragma once

#include <filesystem>

#include "core/io/file_source.h"
#include "ui/panels/panel.h"
#include "ui/session.h"

namespace zs::ui {

/// What the window holds, with nothing of how it is drawn: the settings, the open trace, and a load under way.
class Workspace {
public:
    struct Load {
        std::string title;
        std::shared_ptr<LoadProgress> progress;
    };

    /// With an empty `settingsFile`, nothing is read or remembered. `wake` may be called from any thread.
    Workspace(std::filesystem::path settingsFile, std::function<void()> wake);

    /// Loads in the background. The trace that is open stays until the new one is ready.
    void open(const std::filesystem::path& file);
    void cancelLoad() { load_.reset(); }
    void show(std::shared_ptr<const Trace> trace, std::string title);
    void close() { adopt(nullptr); }

    void openPanel(std::string_view key);
    void togglePanel(std::string_view key);
    [[nodiscard]] DockSettings& dock(Dock which) { return which == Dock::Side ? settings.side : settings.drawer; }

    /// Call once a frame: takes in what background work has produced.
    void update();
    /// Writes the settings, if they have changed.
    void saveSettings();
    /// Null unless a file is loading.
    [[nodiscard]] const Load* loading() const { return load_ ? &load_->shown : nullptr; }

    Workers workers;
    Settings settings;
    std::shared_ptr<Session> session;
    std::string notice;  ///< A failure to tell the user of, until they dismiss it.
    std::uint64_t memoryInUse = 0;  ///< As of the last time that background work ended.
    bool wantsFileBrowser = false;
    bool wantsKeyHelp = false;
    bool wantsQuit = false;

private:
    struct Loading {
        Load shown;
        std::filesystem::path file;
        Computed<bool, std::shared_ptr<Session>> result;
    };
    void updateLoad();
    void updateHighlight();
    void updateFrames();
    void adopt(std::shared_ptr<Session> opened);

    std::filesystem::path settingsFile_;
    Settings saved_;
    bool loadFailed_ = false;
    std::unique_ptr<Loading> load_;
    /// Work on behalf of the open trace, which goes with it.
    struct SessionWork {
        Computed<Arg, std::vector<ZoneId>> sameValue;
        Computed<SiteId, std::shared_ptr<const FrameSet>> frames;
    };
    std::unique_ptr<SessionWork> work_;
};

}  // namespace zs::ui
