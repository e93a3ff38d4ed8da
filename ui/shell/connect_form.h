#pragma once

#include "core/live/discovery.h"
#include "ui/shell/workspace.h"

namespace zs::ui {

/// The way to a live capture. It listens for programs only while asked to, and while it lives.
class ConnectForm {
public:
    void draw(Workspace& workspace);
    /// Over an open trace. Returns whether it still shows.
    bool drawAsDialog(Workspace& workspace);
    [[nodiscard]] bool hasNews() const { return discovery_ && discovery_->programs() != programs_; }

private:
    void connect(Workspace& workspace, const std::string& address);
    void drawDiscovery(Workspace& workspace);

    std::optional<std::string> typed_;
    std::string error_;
    std::weak_ptr<Session> over_;
    std::unique_ptr<live::Discovery> discovery_;
    std::vector<live::Discovery::Program> programs_;
};

}  // namespace zs::ui
