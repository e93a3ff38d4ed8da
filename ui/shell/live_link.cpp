#include "ui/shell/live_link.h"

namespace zs::ui {

LiveLink::LiveLink(live::Address address, live::WatchedCapture::Options options, const std::function<void()>& wake)
    : scratch_(std::make_shared<Scratch>(options.scratchFolder, 0, std::size_t{8} << 20)),
      capture_(std::move(address), std::move(options), [this, wake] {
          hasNews_ = true;
          wake();
      }) {}

LiveLink::~LiveLink() {
    if (state_.trace && !isUnsaved()) capture_.discard();
}

std::shared_ptr<Session> LiveLink::update(Session* session, bool workersAreBusy) {
    if (hasNews_.exchange(false)) state_ = capture_.state();
    if (!state_.trace) return nullptr;
    if (session != nullptr && followed_ && *followed_ != session->camera.target()) pause();
    if (session == nullptr || session->trace->generation != state_.trace->generation) {
        // What the user is looking at stays, until they follow again.
        if (session != nullptr && !followed_ && state_.trace->isGrowing) return nullptr;
        auto opened = std::make_shared<Session>(state_.trace, state_.program);
        pause();
        if (state_.trace->isGrowing) moveToEnd(*opened);
        opened->camera.arrive();
        return opened;
    }
    if (session->trace != state_.trace) {
        session->grow(state_.trace);
        if (followed_) moveToEnd(*session);
        if (!state_.trace->isGrowing) pause();
    }
    refreshPanels(*session, workersAreBusy);
    return nullptr;
}

void LiveLink::follow(Session& session) {
    if (session.camera.target() != session.camera.whole()) span_ = session.camera.target().span;
    moveToEnd(session);
}

void LiveLink::moveToEnd(Session& session) {
    session.camera.showEnd(session.trace->bounds.end, span_);
    followed_ = session.camera.target();
}

void LiveLink::refreshPanels(Session& session, bool workersAreBusy) {
    // The panels' work takes half of the time at most.
    const Clock::time_point now = Clock::now();
    if (workersAreBusy) return;
    if (!refreshDue_)
        refreshDue_ =
            now + std::max<Clock::duration>(std::chrono::milliseconds(400),
                                            std::min<Clock::duration>(now - refreshed_, std::chrono::seconds(10)));
    if (now < *refreshDue_ || session.analysed == session.trace) return;
    session.refresh();
    refreshed_ = now;
    refreshDue_.reset();
}

}  // namespace zs::ui
