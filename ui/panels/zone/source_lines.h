#pragma once

#include "core/model/trace.h"

namespace zs::ui {

/// The lines around a site, if the trace has its file.
void drawSourceLines(const Trace& trace, const Site& site);

}  // namespace zs::ui
