#pragma once

#include "ui/shell/workspace.h"
#include "ui/timeline/timeline.h"

namespace zs::ui {

/// One open trace on screen: the timeline, with the side panel and the drawer beside it and never over it.
class TraceView {
public:
    explicit TraceView(std::shared_ptr<Session> session) : session_(std::move(session)) {}

    void draw(Workspace& workspace, Rect rest);
    [[nodiscard]] bool shows(const std::shared_ptr<Session>& session) const { return session == session_; }
    [[nodiscard]] bool animating() const { return session_->camera.moving() || timeline_.scrolling(); }

private:
    void drawTimeline(Context& context, const Rect& rect);

    std::shared_ptr<Session> session_;
    Timeline timeline_;
};

}  // namespace zs::ui
