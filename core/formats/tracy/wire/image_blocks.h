#pragma once

#include <string>

namespace zs::tracy::wire {

/// From a frame image as the client sends it to BC1 as Tracy stores it: with detail that the eye would miss taken
/// out, so that it packs well.
void convertImageBlocks(std::string& blocks);

}  // namespace zs::tracy::wire
