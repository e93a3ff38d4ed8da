#pragma once

#include <filesystem>

#include "core/io/file_watch.h"
#include "core/io/memory.h"
#include "ui/manual/manual.h"
#include "ui/panels/panels.h"
#include "ui/shell/captures.h"
#include "ui/shell/docks.h"
#include "ui/shell/glimpses.h"
#include "ui/shell/keeper.h"
#include "ui/shell/live_link.h"
#include "ui/shell/record_dialog.h"
#include "ui/shell/search_box.h"
#include "ui/shell/session_work.h"
#include "ui/timeline/timeline.h"

namespace zs::ui {

/// What the window holds: the settings, the open trace with its panels, and a load under way.
class Workspace final : public Shell {
public:
    struct Load {
        std::string title;
        std::shared_ptr<Progress> progress;
    };

    /// What goes with one open trace, besides its panels.
    struct View {
        Timeline timeline;
        SearchBox search;
        SessionWork work;
        Docks docks;
    };
    struct Oversized {
        FileSet files;
        std::uint64_t needed = 0;
        std::uint64_t available = 0;
    };

    /// See Keeper for `settingsFile`. `onChange` may be called from any thread.
    Workspace(std::filesystem::path settingsFile, std::function<void()> onChange);

    /// Loads in the background, and restores the view that these files last had. The trace that is open stays until
    /// there is something to show of the new one.
    void openAsItIs(FileSet files);
    /// The same, unless they may not fit in memory: then they wait in `oversized`.
    void open(FileSet files);
    void open(const std::filesystem::path& file) { open(FileSet{{{file}}}); }
    void cancelLoad();
    void show(std::shared_ptr<const Trace> trace, std::string title);
    /// The trace that is open stays until the first data has come.
    void connect(live::Address address);
    void cancelConnecting() { letGo(connecting); }
    void toggleFollowing();
    [[nodiscard]] bool hasLiveNews() const {
        return recordDialog.hasNews() ||
               std::ranges::any_of(std::array{&capture, &connecting, &reconnecting},
                                   [](const auto* link) { return *link && (*link)->hasNews(); });
    }
    /// Runs `action` now; or, if it would lose a capture, once the user agrees.
    void unlessUnsaved(std::function<void(Workspace&)> action);
    void close() { unlessUnsaved(&Workspace::discard); }
    void quit() {
        unlessUnsaved([](Workspace& own) { own.wantsQuit = true; });
    }
    /// Closes the trace and ends any capture, with no question.
    void discard();
    /// Closes a trace whose file has turned out to be damaged, since what is drawn of it would have holes.
    void closeDamaged(const std::string& why);

    /// Starts the timeline and the panels afresh.
    void resetView();

    // These need an open trace.
    void reload(FileSet files) override;
    void addFile() override { wantsAnotherFile = true; }
    void useAsFrames(SiteId site) override { view->work.makeFramesFrom(site); }
    [[nodiscard]] Context context() {
        return {*session, *session->trace, settings, settings.timeline, workers, panels, *this};
    }

    /// Call once a frame: takes in what background work has produced.
    void update();
    /// See Keeper::save().
    void save(bool leaving) { keeper_.save(settings, session.get(), leaving); }
    [[nodiscard]] const ViewStore& views() const { return keeper_.store(); }
    /// Null unless a file is loading.
    [[nodiscard]] const Load* loading() const { return load_ ? &load_->shown : nullptr; }
    [[nodiscard]] bool fileChanged() const { return watch_ && watch_->changed(); }
    void ignoreFileChange() { watch_->dismiss(); }

    const std::function<void()> wake;
    Workers workers;
    Settings settings;
    std::shared_ptr<Session> session;
    Panels panels{settings};
    std::unique_ptr<View> view;  ///< While there is a session.
    std::shared_ptr<LiveLink> connecting;  ///< Until its first data comes.
    std::shared_ptr<LiveLink> capture;  ///< From then until it is closed.
    std::shared_ptr<LiveLink> reconnecting;  ///< Once that has ended, until the next run's first data comes.
    Captures captures;
    RecordDialog recordDialog;
    bool watches = false;  ///< Files that change are read again with no question.
    Manual manual;
    live::Address discoveryAddress{"0.0.0.0"};
    std::function<void(Workspace&)> awaitsDiscard;
    std::optional<Oversized> oversized;
    std::function<std::uint64_t()> freeMemory = availableBytes;
    std::string notice;  ///< A failure to tell the user of, until they dismiss it.
    std::uint64_t memoryInUse = 0;  ///< As of the last time that background work ended.
    std::function<void(Workspace&)> nextAction;  ///< To run at the start of the next frame.
    bool wantsFileBrowser = false;
    bool wantsAnotherFile = false;
    bool wantsAbout = false;
    bool wantsAddress = false;
    bool wantsKeyHelp = false;
    bool wantsPalette = false;
    bool wantsPicture = false;
    bool wantsQuit = false;

private:
    struct Loaded {
        std::shared_ptr<Session> session;
        ViewKey key;
        bool replacesOpenFile = false;  // by another recording
        std::string notice;
    };
    struct Loading {
        Load shown;
        FileSet files;
        bool keepsView = false;  // that of the trace that is open
        std::unique_ptr<FileWatch> watch;
        Glimpses glimpses{std::chrono::milliseconds(250)};
        Computed<bool, Loaded> result;
    };
    void startLoad(FileSet files, bool keepsView);
    void showLoaded(const Loaded& loaded);
    void updateLoad();
    void showGlimpse(std::shared_ptr<Session> part);
    void updateConnecting();
    void updateLive();
    void updateReconnecting();
    void updateWatching();
    [[nodiscard]] std::shared_ptr<LiveLink> linkTo(const live::Address& address, bool isAgain) const;
    /// Shows a later form of the open trace, or the next run, with the rows and the panels as they were.
    void goOnWith(std::shared_ptr<Session> opened);
    void noteCaptureEnded();
    void letGo(std::shared_ptr<LiveLink>& link);
    void adopt(std::shared_ptr<Session> opened, bool keepsPanels = false);

    Keeper keeper_;
    bool loadFailed_ = false;
    FileSet unopened_;  // that are watched all the same
    std::unique_ptr<Loading> load_;
    std::unique_ptr<FileWatch> watch_;
};

}  // namespace zs::ui
