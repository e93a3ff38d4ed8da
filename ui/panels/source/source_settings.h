#pragma once

#include "ui/settings.h"

namespace zs::ui {

/// The fields for the mappings of paths and for the editor's command.
void drawSourceSettings(Settings& settings);

}  // namespace zs::ui
