#pragma once

#include <map>

#include "ui/shell/search_box.h"
#include "ui/shell/workspace.h"
#include "ui/timeline/timeline.h"

namespace zs::ui {

/// One open trace on screen: the timeline, with the side panel and the drawer beside it and never over it.
class TraceView {
public:
    explicit TraceView(std::shared_ptr<Session> session) : session_(std::move(session)) {}

    void draw(Workspace& workspace, Rect rest);
    [[nodiscard]] bool shows(const std::shared_ptr<Session>& session) const { return session == session_; }
    [[nodiscard]] bool animating() const;

    SearchBox search;

private:
    void drawDock(Workspace& workspace, Context& context, Dock dock, Rect& rest);
    void drawTimeline(Context& context, const Rect& rect);

    std::shared_ptr<Session> session_;
    Timeline timeline_;
    std::map<std::string_view, std::unique_ptr<Panel>> panels_;
};

}  // namespace zs::ui
