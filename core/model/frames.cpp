#include "core/model/frames.h"

#include <fmt/core.h>

#include "core/base/units.h"

namespace zs {

ZoneIndex FrameSet::longestOf(ZoneIndex first, ZoneIndex last) const {
    if (facts.empty()) return frames.lane().longestOf(first, last);
    const auto length = [](const FrameFacts& frame) { return frame.time.length(); };
    return static_cast<ZoneIndex>(std::ranges::max_element(facts.begin() + first, facts.begin() + last, {}, length) -
                                  facts.begin());
}

std::string FrameSet::frameTitle(ZoneIndex index, const Language& tr) const {
    if (!facts.empty()) return facts[index].title.empty() ? tr("Frame {}", numberOfFirst + index) : facts[index].title;
    if (index < openingTitles.size()) return openingTitles[index];
    return fmt::format("{} {}", name.empty() ? tr("Frame") : name,
                       formatCount(static_cast<std::uint64_t>(numberOfFirst) + index));
}

}  // namespace zs
