#pragma once

#include "ui/context.h"

namespace zs::ui {

/// Background work that the open trace has asked for, and that no panel owns.
class SessionWork {
public:
    /// Call once a frame. Failures go to `notice`.
    void update(const Context& context, std::string& notice);
    void makeFramesFrom(SiteId site) { framesFrom_ = site; }

private:
    void updateConventions(const Context& context);
    void updateFrames(const Context& context, std::string& notice);
    void updatePinnedQueries(const Context& context, std::string& notice);

    Computed<Arg, ZoneSet> sameValue_;
    Computed<bool, Conventions> conventions_;
    std::optional<SiteId> framesFrom_;
    Computed<SiteId, std::shared_ptr<const FrameSet>> frames_;
    Computed<std::string, PinnedTrack> pinnedQuery_;
};

}  // namespace zs::ui
