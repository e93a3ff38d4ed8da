#pragma once

#include "core/live/watched_capture.h"
#include "ui/session.h"

namespace zs::ui {

/// The window's side of a live capture: it hands each snapshot to the session, keeps the view on the newest data,
/// and says when the panels should count again.
class LiveLink {
public:
    using Phase = live::WatchedCapture::Phase;

    LiveLink(live::Address address, live::WatchedCapture::Options options, const std::function<void()>& wake);
    LiveLink(const LiveLink&) = delete;
    LiveLink& operator=(const LiveLink&) = delete;
    /// A capture that was saved whole needs its backup no more.
    ~LiveLink();

    /// Call once a frame. Returns a new session when the first data has come, and when the capture has let go of its
    /// past.
    std::shared_ptr<Session> update(Session* session, bool workersAreBusy);
    [[nodiscard]] bool hasNews() const { return hasNews_; }

    [[nodiscard]] const live::WatchedCapture::State& state() const { return state_; }
    [[nodiscard]] const live::Address& address() const { return capture_.address(); }
    [[nodiscard]] live::WatchedCapture& control() { return capture_; }
    /// For the large tables of the panels, which would otherwise grow with the capture.
    [[nodiscard]] const std::shared_ptr<Scratch>& scratch() const { return scratch_; }
    /// Its backup stays, also if it was saved.
    void keepBackup() { saved_.reset(); }

    [[nodiscard]] bool isFollowing() const { return followed_.has_value(); }
    /// Goes to the newest data, and keeps the zoom.
    void follow(Session& session);
    void pause() { followed_.reset(); }
    /// For the next run's.
    [[nodiscard]] double span() const { return span_; }
    void setSpan(double span) { span_ = span; }

    /// All of `trace` is in a file.
    void noteSaved(const std::shared_ptr<const Trace>& trace) { saved_ = trace; }
    [[nodiscard]] bool isUnsaved() const {
        return state_.trace && (state_.trace->isGrowing || saved_.lock() != state_.trace);
    }

private:
    using Clock = std::chrono::steady_clock;

    void moveToEnd(Session& session);
    void refreshPanels(Session& session, bool workersAreBusy);

    std::atomic<bool> hasNews_ = false;
    live::WatchedCapture::State state_;
    std::optional<TimeWindow> followed_;  // where the view was last sent
    double span_ = 2e9;
    Clock::time_point refreshed_ = Clock::now();
    std::optional<Clock::time_point> refreshDue_;  // known once the last one's work is done
    std::weak_ptr<const Trace> saved_;
    std::shared_ptr<Scratch> scratch_;
    live::WatchedCapture capture_;
};

}  // namespace zs::ui
