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

SavedView Keeper::readView(const FileSet& files) {
    try {
        return loadView(viewFileOf(files));
    } catch (const Error& error) {
        notice_ = error.what();
        return {};
    }
}

std::filesystem::path Keeper::viewFileOf(const FileSet& files) const {
    return settingsFile_.empty() ? settingsFile_ : savedViewFile(settingsFile_.parent_path() / "views", files);
}

void Keeper::keepView(const FileSet& files, SavedView stored) {
    viewFile_ = viewFileOf(files);
    savedView_ = std::move(stored);
}

void Keeper::update() {
    if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) awaitWrite();
}

void Keeper::awaitWrite() {
    try {
        if (writing_.valid()) writing_.get();
    } catch (const std::exception& error) {
        notice_ = std::string("settings will not be remembered: ") + error.what();
        settingsFile_.clear();
        viewFile_.clear();
    }
}

void Keeper::save(const Settings& settings, const Session* session, bool leaving) {
    if (leaving) awaitWrite();
    // The end of that write brings a frame, and with it another call.
    if (writing_.valid()) return;

    std::vector<std::function<void()>> writes;
    if (!settingsFile_.empty() && settings != savedSettings_) {
        savedSettings_ = settings;
        writes.emplace_back([settings, file = settingsFile_] { saveSettings(settings, file); });
    }
    if (!viewFile_.empty() && session != nullptr) {
        const SavedView view = SavedView::of(*session);
        SavedView unmoved = view;
        unmoved.window = savedView_.window;
        if ((leaving ? view : unmoved) != savedView_) {
            savedView_ = view;
            writes.emplace_back([view, files = session->files, file = viewFile_] { saveView(view, files, file); });
        }
    }
    if (writes.empty()) return;
    const auto task = std::make_shared<std::packaged_task<void()>>([writes = std::move(writes)] {
        for (const auto& write : writes) write();
    });
    writing_ = task->get_future();
    workers_.start([task](const std::stop_token&) { (*task)(); });
    if (leaving) awaitWrite();
}

}  // namespace zs::ui
