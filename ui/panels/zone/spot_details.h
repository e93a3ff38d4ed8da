#pragma once

#include "ui/context.h"
#include "ui/spot_facts.h"

namespace zs::ui {

/// What the Details panel shows of anything but a zone.
void drawSpotDetails(Context& context, const SpotFacts& facts);

}  // namespace zs::ui
