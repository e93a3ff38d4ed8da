#include "ui/shell/keeper.h"

#include "core/base/error.h"

namespace zs::ui {

Settings Keeper::readSettings() {
    try {
        if (!settingsFile_.empty()) savedSettings_ = loadSettings(settingsFile_);
    } catch (const Error& error) {
        notice_ = error.what();
    }
    return savedSettings_;
}

void Keeper::keepView(ViewKey key, SavedView stored) {
    key_ = std::move(key);
    savedView_ = std::move(stored);
}

void Keeper::update() {
    if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) awaitWrite();
}

void Keeper::awaitWrite() {
    try {
        if (std::string notice = writing_.valid() ? writing_.get() : ""; !notice.empty()) notice_ = std::move(notice);
    } catch (const std::exception& error) {
        notice_ = std::string(tr("marks and settings will not be remembered: ")) + error.what();
        settingsFile_.clear();
    }
}

void Keeper::save(const Settings& settings, const Session* session, bool leaving) {
    if (leaving) awaitWrite();
    // The end of that write brings a frame, and with it another call.
    if (writing_.valid() || settingsFile_.empty()) return;

    std::function<void()> writeSettings;
    if (settings != savedSettings_)
        writeSettings = [before = std::exchange(savedSettings_, settings), settings, file = settingsFile_] {
            saveSettings(before, settings, file);
        };
    std::function<std::string()> writeView;
    if (!key_.contents.empty() && session != nullptr) {
        const SavedView view = SavedView::of(*session);
        SavedView unmoved = view;
        unmoved.window = savedView_.window;
        if ((leaving ? view : unmoved) != savedView_)
            writeView = [store = store_, key = key_, before = std::exchange(savedView_, view), view] {
                return store.write(key, before, view);
            };
    }
    if (!writeSettings && !writeView) return;
    const auto task = std::make_shared<std::packaged_task<std::string()>>([writeSettings, writeView] {
        std::string notice = writeView ? writeView() : "";
        if (writeSettings) writeSettings();
        return notice;
    });
    writing_ = task->get_future();
    workers_.start([task](const std::stop_token&) { (*task)(); });
    if (leaving) awaitWrite();
}

}  // namespace zs::ui
