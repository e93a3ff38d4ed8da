#include "core/model/frames.h"

#include <fmt/core.h>

#include "core/base/units.h"

namespace zs {

std::string FrameSet::frameTitle(ZoneIndex index, const Language& tr) const {
    if (index < openingTitles.size()) return openingTitles[index];
    return fmt::format("{} {}", name.empty() ? tr("Frame") : name,
                       formatCount(static_cast<std::uint64_t>(numberOfFirst) + index));
}

}  // namespace zs
