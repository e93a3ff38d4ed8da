#include "ui/shell/workspace.h"

#include <algorithm>

namespace zs::ui {

namespace {

/// What the user has done with the start of a file holds for more of it.
void carryOver(const Session& glimpse, Session& later) {
    later.marks.insert(later.marks.end(), glimpse.marks.begin(), glimpse.marks.end());
    if (glimpse.camera.target() == glimpse.camera.home()) return;
    later.camera.restore(glimpse.camera.target());
    later.camera.arrive();
}

}  // namespace

Workspace::Workspace(std::filesystem::path settingsFile, std::function<void()> onChange)
    : wake(onChange ? std::move(onChange) : [] {}), workers(wake), keeper_(std::move(settingsFile), workers, notice) {
    settings = keeper_.readSettings();
}

void Workspace::open(FileSet files) {
    cancelConnecting();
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
    notice = session ? tr("closed {}: {}", session->title, why) : why;
    discard();
}

void Workspace::openAsItIs(FileSet files) {
    save(true);
    startLoad(std::move(files), false);
}

void Workspace::cancelLoad() {
    load_.reset();
    if (session && session->shareOfFile) adopt(nullptr);
}

void Workspace::showGlimpse(std::shared_ptr<Session> part) {
    const std::shared_ptr<Session> earlier = session && session->shareOfFile ? session : nullptr;
    if (earlier) carryOver(*earlier, *part);
    adopt(std::move(part), earlier != nullptr);
}

void Workspace::startLoad(FileSet files, bool keepsView) {
    cancelLoad();
    std::vector<std::filesystem::path> paths;
    std::ranges::transform(files.files, std::back_inserter(paths), &FileSet::File::path);
    load_ = std::make_unique<Loading>();
    load_->shown = {files.title(), std::make_shared<Progress>()};
    load_->files = std::move(files);
    load_->keepsView = keepsView;
    load_->watch = std::make_unique<FileWatch>(std::move(paths), wake);
    if (watch_) watch_->dismiss();
}

void Workspace::show(std::shared_ptr<const Trace> trace, std::string title) {
    adopt(std::make_shared<Session>(std::move(trace), std::move(title)));
}

void Workspace::adopt(std::shared_ptr<Session> opened, bool keepsPanels) {
    save(true);
    watch_.reset();
    keeper_.dropView();
    session = std::move(opened);
    if (keepsPanels) {
        panels.renew();
        view = std::make_unique<View>();
        return;
    }
    resetView();
    if (!session) return;
    // A panel that would be empty for this trace gives way.
    const Trace& trace = *session->trace;
    std::string& drawer = settings.drawer.panel;
    const bool hasMessages =
        std::ranges::any_of(trace.messages, [](const Message& message) { return message.severity >= Severity::Info; });
    if ((drawer == "messages" && !hasMessages && !trace.isGrowing) || (drawer == "memory" && trace.memoryPools.empty()))
        drawer.clear();
    if (!trace.hasTimes() || (trace.isProfile() && trace.cpus.empty())) panels.open("flame");
    if (panels.shows("zone") && panels.dockOf("zone") == panels.dockOf("overview")) panels.open("overview");
    if (trace.crash()) panels.open("info");
}

void Workspace::resetView() {
    panels.clear();
    view = session ? std::make_unique<View>() : nullptr;
}

void Workspace::reload(FileSet files) {
    if (session->canReload()) startLoad(std::move(files), true);
    else notice = tr("this trace did not come from a file that can be read again");
}

void Workspace::update() {
    keeper_.update();
    if (load_) updateLoad();
    if (connecting) updateConnecting();
    if (capture) updateLive();
    if (capture) updateReconnecting();
    if (watches) updateWatching();
    if (!session) return;
    if (const auto& file = session->trace->file; file && !file->damage().empty()) return closeDamaged(file->damage());
    view->work.update(context(), notice);
}

void Workspace::updateWatching() {
    if (!watch_) return;
    watch_->takeEveryChange();
    if (load_ || !watch_->changed()) return;
    if (session) reload(session->files);
    else startLoad(unopened_, false);
}

void Workspace::showLoaded(const Loaded& loaded) {
    save(true);
    const Trace& trace = *loaded.session->trace;
    const ViewStore::Found found = views().read(loaded.key, trace.bounds.start);
    SavedView saved = found.view;
    const bool keepsView = load_->keepsView && session;
    const TimeRange before = keepsView ? session->trace->bounds : TimeRange();
    const bool hasGrown = keepsView && watches && trace.bounds.start == before.start && trace.bounds.end >= before.end;
    if (keepsView) {
        saved = SavedView::of(*session);
        // A view of the end stays there.
        if (hasGrown && saved.window && saved.window->end >= before.length())
            saved.window = {saved.window->start + trace.bounds.end - before.end,
                            saved.window->end + trace.bounds.end - before.end};
        // It counts from the start of all the files, which moves when they are others or are aligned anew.
        if (session->files != loaded.session->files) saved.window.reset();
        const bool isSame = keeper_.key().contents == loaded.key.contents;
        // What is stored has this window's marks by now, and those of any other.
        if ((loaded.replacesOpenFile && !hasGrown) || (isSame && found.own && keeper_.canWrite())) saved.dropMarks();
        if (!isSame)
            std::erase_if(saved.marks, [&](const Bookmark& mark) {
                return mark.time.end < trace.bounds.start || mark.time.start > trace.bounds.end;
            });
        saved.join(found.view);
    }
    const std::string filter = keepsView ? session->outline.filter() : "";
    const std::shared_ptr<Session> glimpse = session && session->shareOfFile ? session : nullptr;
    adopt(loaded.session, keepsView || glimpse);
    saved.applyTo(*session);
    if (glimpse) carryOver(*glimpse, *session);
    session->outline.setFilter(filter);
    SavedView stored = found.own.value_or(SavedView());
    stored.takeFileMarks(trace.marks);
    keeper_.keepView(loaded.key, std::move(stored));
    if (std::exchange(loadFailed_, false)) notice.clear();
    for (const std::string& each : {loaded.notice, found.notice}) {
        if (!each.empty()) notice = each;
    }
}

void Workspace::updateLoad() {
    const auto loaded = load_->result.get(
        workers, true,
        [files = load_->files, shown = load_->shown, keepsView = load_->keepsView, store = views(),
         open = keeper_.key()](bool /*key*/, const std::stop_token& stop) {
            Loaded result{.key = store.keyOf(files), .replacesOpenFile = keepsView && open.isReplacedIn(files)};
            FileSet placed = files;
            if (!keepsView) {
                const ViewStore::Found found = store.read(result.key, 0);
                result.notice = found.notice;
                placed.alignment = found.view.alignment;
                for (std::size_t index = 0; index < std::min(files.files.size(), found.view.offsets.size()); ++index)
                    placed.files[index].offset = found.view.offsets[index];
            }
            result.session = std::make_shared<Session>(
                std::make_shared<const Trace>(loadFileSet(placed, {.stop = stop, .progress = shown.progress.get()})),
                shown.title);
            result.session->files = placed;
            return result;
        });
    if (!load_->result.current()) {
        // What came from a pipe could not be opened again.
        if (load_->keepsView || (session && !session->shareOfFile && !session->canReload())) return;
        if (auto part = load_->glimpses.update(workers, load_->files, *load_->shown.progress))
            showGlimpse(std::move(part));
        return;
    }
    if (loaded) {
        showLoaded(*loaded);
        watch_ = std::move(load_->watch);
        if (session->trace->problems.count(kApartInTime) > 0) panels.open("info");
        for (const FileSet::File& file : load_->files.files) {
            if (file.path != "-") settings.noteOpened(file.path);
        }
    } else {
        notice = load_->result.error();
        loadFailed_ = true;
        // A file that is being written may open the next time.
        if (watches && (!session || session->shareOfFile)) {
            watch_ = std::move(load_->watch);
            unopened_ = load_->files;
        }
    }
    cancelLoad();
}

}  // namespace zs::ui
