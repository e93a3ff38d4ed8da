#pragma once

#include "ui/shell/workspace.h"

namespace zs::ui {

/// Every action and panel, found by typing.
class Palette {
public:
    void draw(Workspace& workspace);

private:
    std::string typed_;
    std::size_t cursor_ = 0;
};

}  // namespace zs::ui
