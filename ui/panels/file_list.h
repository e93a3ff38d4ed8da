#pragma once

#include "ui/context.h"

namespace zs::ui {

/// The files on the timeline, and how they are lined up. A change asks for them to be loaded again.
class FileList {
public:
    void draw(Context& context);

private:
    std::vector<std::string> offsets_;  // as typed
    bool isInvalid_ = false;
};

}  // namespace zs::ui
