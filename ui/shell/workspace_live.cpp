// The half of Workspace that deals with live captures.
#include "ui/shell/workspace.h"

namespace zs::ui {

void Workspace::unlessUnsaved(std::function<void(Workspace&)> action) {
    if (capture && capture->isUnsaved()) awaitsDiscard = std::move(action);
    else action(*this);
}

void Workspace::discard() {
    adopt(nullptr);
    if (capture) capture->control().discard();
    letGo(capture);
    letGo(reconnecting);
    captures.earlierRuns.clear();
}

void Workspace::letGo(std::shared_ptr<LiveLink>& link) {
    // Its thread may be waiting for a name server.
    if (link) workers.start([ending = std::move(link)](const std::stop_token&) { ending->control().stop(); });
}

std::shared_ptr<LiveLink> Workspace::linkTo(const live::Address& address, bool isAgain) const {
    return std::make_shared<LiveLink>(
        address, live::WatchedCapture::Options{scratchFolder(), captures.folder, captures.flight, isAgain}, wake);
}

void Workspace::connect(live::Address address) {
    unlessUnsaved([address = std::move(address)](Workspace& own) {
        own.cancelLoad();
        own.cancelConnecting();
        own.notice.clear();
        own.letGo(own.reconnecting);
        own.captures.flight = {};
        own.connecting = own.linkTo(address, false);
    });
}

void Workspace::toggleFollowing() {
    if (!capture || !session->trace->isGrowing) return;
    if (capture->isFollowing()) capture->pause();
    else capture->follow(*session);
}

void Workspace::updateConnecting() {
    if (std::shared_ptr<Session> opened = connecting->update(nullptr, false)) {
        discard();
        capture = std::move(connecting);
        adopt(std::move(opened));
        settings.noteConnected(capture->address().text());
        if (capture->state().phase == LiveLink::Phase::Ended) noteCaptureEnded();
    } else if (connecting->state().phase == LiveLink::Phase::Ended) {
        notice = connecting->state().message;
        cancelConnecting();
    }
}

void Workspace::updateLive() {
    const LiveLink::Phase before = capture->state().phase;
    const unsigned revision = session->edition.revision;
    const std::string message = capture->state().message;
    if (std::shared_ptr<Session> later = capture->update(session.get(), workers.busy())) {
        later->marks = session->marks;
        goOnWith(std::move(later));
    }
    if (capture->state().message != message) notice = capture->state().message;
    session->isFollowing = capture->isFollowing();
    if (session->edition.revision != revision) memoryInUse = residentBytes();
    if (before != LiveLink::Phase::Ended && capture->state().phase == LiveLink::Phase::Ended) noteCaptureEnded();
}

void Workspace::noteCaptureEnded() {
    notice = capture->state().message;
    if (session->trace->crash()) panels.open("info");
}

void Workspace::goOnWith(std::shared_ptr<Session> opened) {
    const SavedView before = SavedView::of(*session);
    opened->outline.restore(before.nodes);
    opened->outline.setFilter(session->outline.filter());
    adopt(std::move(opened), true);
}

void Workspace::updateReconnecting() {
    // Without a backup, the run that has ended would be lost.
    const live::WatchedCapture::State& last = capture->state();
    if (!settings.reconnects || connecting || !last.wasLeft || last.backup.empty()) return letGo(reconnecting);
    if (!reconnecting) (reconnecting = linkTo(capture->address(), true))->setSpan(capture->span());
    // A question about this run is not to be answered for the next.
    if (awaitsDiscard) return;
    std::shared_ptr<Session> opened = reconnecting->update(nullptr, false);
    if (!opened) return;
    captures.earlierRuns.push_back(last.backup);
    capture->keepBackup();
    letGo(capture);
    capture = std::move(reconnecting);
    notice.clear();
    goOnWith(std::move(opened));
    if (capture->state().phase == LiveLink::Phase::Ended) noteCaptureEnded();
}

}  // namespace zs::ui
