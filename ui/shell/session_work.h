#pragma once

#include "ui/session.h"

namespace zs::ui {

/// Background work that the open trace has asked for, and that no panel owns.
class SessionWork {
public:
    /// Failures go to `notice`.
    SessionWork(Session& session, Settings& settings, Workers& workers, std::string& notice)
        : session_(session), settings_(settings), workers_(workers), notice_(notice) {}

    /// Call once a frame.
    void update();
    void makeFramesFrom(SiteId site) { framesFrom_ = site; }

private:
    void updateHighlight();
    void updateFrames();
    void updatePinnedQueries();

    Session& session_;
    Settings& settings_;
    Workers& workers_;
    std::string& notice_;
    Computed<Arg, std::vector<ZoneId>> sameValue_;
    std::optional<SiteId> framesFrom_;
    Computed<SiteId, std::shared_ptr<const FrameSet>> frames_;
    Computed<std::string, PinnedTrack> pinnedQuery_;
};

}  // namespace zs::ui
