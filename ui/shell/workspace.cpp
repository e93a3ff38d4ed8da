#include "ui/shell/workspace.h"

#include <algorithm>

#include "core/analysis/find.h"
#include "core/analysis/frames.h"
#include "core/base/error.h"
#include "ui/panels/sql/query_runner.h"

namespace zs::ui {

Workspace::Workspace(std::filesystem::path settingsFile, std::function<void()> onChange)
    : wake(onChange ? std::move(onChange) : [] {}), workers(wake), settingsFile_(std::move(settingsFile)) {
    try {
        if (!settingsFile_.empty()) saved_ = settings = loadSettings(settingsFile_);
    } catch (const Error& error) {
        notice = error.what();
    }
}

std::filesystem::path Workspace::viewFileOf(const FileSet& files) const {
    return settingsFile_.empty() ? settingsFile_ : savedViewFile(settingsFile_.parent_path() / "views", files);
}

SavedView Workspace::storedViewOf(const FileSet& files) {
    try {
        return loadView(viewFileOf(files));
    } catch (const Error& error) {
        notice = error.what();
        return {};
    }
}

void Workspace::open(FileSet files) {
    if (capture) {
        return unlessUnsaved([files](Workspace& own) {
            own.discard();
            own.open(files);
        });
    }
    std::uint64_t needed = 0;
    for (const FileSet::File& file : files.files) needed += memoryToLoad(file.path);
    oversized.reset();
    if (const std::uint64_t available = freeMemory(); needed > available)
        oversized = {std::move(files), needed, available};
    else openAsItIs(std::move(files));
}

void Workspace::closeDamaged(const std::string& why) {
    notice = session ? session->title + " was closed: " + why : why;
    discard();
}

void Workspace::unlessUnsaved(std::function<void(Workspace&)> action) {
    if (capture && capture->isUnsaved()) awaitsDiscard = std::move(action);
    else action(*this);
}

void Workspace::discard() {
    adopt(nullptr);
    // Its thread may be waiting for a name server.
    if (capture) workers.start([ending = std::move(capture)](const std::stop_token&) { ending->stop(); });
}

void Workspace::connect(live::Address address) {
    cancelLoad();
    discard();
    notice.clear();
    capture = std::make_shared<LiveLink>(std::move(address), wake);
}

void Workspace::toggleFollowing() {
    if (!capture || !session->trace->isGrowing) return;
    if (capture->isFollowing()) capture->pause();
    else capture->follow(*session);
}

void Workspace::updateLive() {
    const LiveLink::Phase before = capture->state().phase;
    const unsigned revision = session ? session->edition.revision : 0;
    if (std::shared_ptr<Session> opened = capture->update(session.get(), workers.busy())) {
        adopt(std::move(opened));
        settings.noteConnected(capture->address().text());
    }
    if (session) session->isFollowing = capture->isFollowing();
    if (session && session->edition.revision != revision) memoryInUse = residentBytes();
    if (before == LiveLink::Phase::Ended || capture->state().phase != LiveLink::Phase::Ended) return;
    notice = capture->state().message;
    if (!session) discard();
    else if (session->trace->info.crash) openPanel("info");
}

void Workspace::openAsItIs(FileSet files) {
    save(true);
    SavedView view = storedViewOf(files);
    files.alignment = view.alignment;
    for (std::size_t index = 0; index < std::min(files.files.size(), view.offsets.size()); ++index)
        files.files[index].offset = view.offsets[index];
    startLoad(std::move(files), std::move(view));
}

void Workspace::startLoad(FileSet files, std::optional<SavedView> view) {
    std::vector<std::filesystem::path> paths;
    std::ranges::transform(files.files, std::back_inserter(paths), &FileSet::File::path);
    load_ = std::make_unique<Loading>();
    load_->shown = {files.title(), std::make_shared<Progress>()};
    load_->files = std::move(files);
    load_->view = std::move(view);
    load_->watch = std::make_unique<FileWatch>(std::move(paths), wake);
    if (watch_) watch_->dismiss();
}

void Workspace::show(std::shared_ptr<const Trace> trace, std::string title) {
    adopt(std::make_shared<Session>(std::move(trace), std::move(title)));
}

void Workspace::adopt(std::shared_ptr<Session> opened) {
    save(true);
    watch_.reset();
    viewFile_.clear();
    session = std::move(opened);
    work_ = std::make_unique<SessionWork>();
    if (!session) return;
    // A drawer that would be empty for this trace shows what every trace has.
    const Trace& trace = *session->trace;
    std::string& drawer = settings.drawer.panel;
    const bool hasMessages =
        std::ranges::any_of(trace.messages, [](const Message& message) { return message.severity >= Severity::Info; });
    if ((drawer == "messages" && !hasMessages && !trace.isGrowing) || (drawer == "memory" && trace.memoryPools.empty()))
        drawer = "statistics";
    if (trace.hasOnlyTotals()) drawer = "flame";
    if (trace.info.crash) openPanel("info");
}

void Workspace::openPanel(std::string_view key) { dock(findPanelKind(key)->dock).panel = key; }

void Workspace::togglePanel(std::string_view key) {
    std::string& shown = dock(findPanelKind(key)->dock).panel;
    shown = shown == key ? "" : key;
}

void Workspace::update() {
    if (load_) updateLoad();
    if (capture) updateLive();
    if (!session) return;
    if (const auto& file = session->trace->file; file && !file->damage().empty()) return closeDamaged(file->damage());
    for (const std::string& key : std::exchange(session->requests.panels, {})) openPanel(key);
    session->origin = settings.timeline.absoluteTimes ? 0 : session->trace->bounds.start;
    if (auto files = std::exchange(session->requests.reload, std::nullopt)) {
        if (session->canReload()) startLoad(std::move(*files), std::nullopt);
        else notice = "this trace did not come from a file that can be read again";
    }
    updateHighlight();
    updateFrames();
    updatePinnedQueries();
}

void Workspace::updateLoad() {
    const auto loaded = load_->result.get(
        workers, true, [files = load_->files, shown = load_->shown](bool /*key*/, const std::stop_token& stop) {
            auto opened = std::make_shared<Session>(
                std::make_shared<const Trace>(loadFileSet(files, {.stop = stop, .progress = shown.progress.get()})),
                shown.title);
            opened->files = files;
            return opened;
        });
    if (!load_->result.current()) return;
    if (loaded) {
        SavedView view = load_->view ? *load_->view : session ? SavedView::of(*session) : SavedView();
        save(true);
        savedView_ = load_->view.value_or(SavedView());
        viewFile_.clear();
        // Times count from the start of all the files, which moves when they are others or are aligned anew.
        if (!load_->view && session && session->files != load_->files)
            view.keepTimes(session->trace->bounds.start - (*loaded)->trace->bounds.start);
        if (!load_->view && session && viewFileOf(session->files) != viewFileOf(load_->files))
            view.join(savedView_ = storedViewOf(load_->files), (*loaded)->trace->bounds.length());
        const std::string filter = !load_->view && session ? session->outline.filter() : "";
        adopt(*loaded);
        view.applyTo(*session);
        session->outline.setFilter(filter);
        viewFile_ = viewFileOf(load_->files);
        watch_ = std::move(load_->watch);
        if (session->trace->problems.count(kApartInTime) > 0) openPanel("info");
        for (const FileSet::File& file : load_->files.files) {
            if (file.path != "-") settings.noteOpened(file.path);
        }
        if (std::exchange(loadFailed_, false)) notice.clear();
    } else {
        notice = load_->result.error();
        loadFailed_ = true;
    }
    load_.reset();
}

void Workspace::updateHighlight() {
    Highlight& highlight = session->highlight;
    if (!highlight.argument) return;
    const auto& zones = work_->sameValue.get(workers, *highlight.argument,
                                             [trace = session->trace](const Arg& arg, const std::stop_token& stop) {
                                                 return zonesWithArg(*trace, arg, stop);
                                             });
    if (work_->sameValue.current()) highlight.zones = zones;
}

void Workspace::updateFrames() {
    std::optional<SiteId>& site = session->requests.framesFrom;
    if (!site) return;
    const auto& frames =
        work_->frames.get(workers, *site, [trace = session->trace](SiteId from, const std::stop_token& stop) {
            return framesFromZones(*trace, from, stop);
        });
    if (!work_->frames.current()) return;
    if (frames && !(*frames)->frames.empty()) session->frameSets.add(*frames);
    else notice = frames ? "no zone of that name has ended, so there are no frames to make" : work_->frames.error();
    settings.timeline.drawFrameBars = true;
    site.reset();
}

void Workspace::updatePinnedQueries() {
    std::vector<std::string>& scripts = session->requests.pinQueries;
    if (scripts.empty()) return;
    const auto& track = work_->pinnedQuery.get(
        workers, scripts.front(), [trace = session->trace](const std::string& script, const std::stop_token& stop) {
            const QueryResult result = QueryRunner().run(trace, script, 1'000'000, stop);
            if (!result.canBePinned()) throw Error(result.error.empty() ? "it gives no rows with times" : result.error);
            return trackFrom(result, trace->bounds.end, stop);
        });
    if (!work_->pinnedQuery.current()) return;
    if (track) {
        session->pinned.push_back(track);
    } else {
        notice = "a pinned query was moved to the SQL history, because " + work_->pinnedQuery.error();
        settings.noteQuery(scripts.front());
    }
    scripts.erase(scripts.begin());
    updatePinnedQueries();
}

void Workspace::save(bool leaving) {
    try {
        if (!settingsFile_.empty() && settings != saved_) saveSettings(saved_ = settings, settingsFile_);
        if (viewFile_.empty() || !session) return;
        const SavedView view = SavedView::of(*session);
        SavedView unmoved = view;
        unmoved.window = savedView_.window;
        if ((leaving ? view : unmoved) != savedView_) saveView(savedView_ = view, session->files, viewFile_);
    } catch (const Error& error) {
        notice = std::string("settings will not be remembered: ") + error.what();
        settingsFile_.clear();
        viewFile_.clear();
    }
}

}  // namespace zs::ui
