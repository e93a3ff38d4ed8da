#pragma once

#include <compare>
#include <cstdint>

namespace zs::tracy {

struct Version {
    std::uint8_t major = 0;
    std::uint8_t minor = 0;
    std::uint8_t patch = 0;
    auto operator<=>(const Version&) const = default;
};

// Patch numbers have changed the layout before, so a later one is refused and not guessed at.
inline constexpr Version kOldestVersion{0, 9, 0};
inline constexpr Version kNewestVersion{0, 14, 0};

/// Every way in which the file's layout depends on its version. The thresholds that are no releases were
/// written by development builds.
struct Layout {
    Version version;
    bool onDemandFlag = version >= Version{0, 9, 2};
    bool threadGroupHint = version >= Version{0, 11, 1};
    bool cpuDies = version >= Version{0, 11, 2};
    bool wakeCpu = version >= Version{0, 11, 3};
    bool queueDelay = version < Version{0, 12, 3};
    bool gpuNotes = version >= Version{0, 12, 4};
    bool messageSeverity = version >= Version{0, 13, 2};
    bool sections = version >= Version{0, 13, 4};
    bool sectionCategories = version >= Version{0, 13, 5};
    /// Some writers with `wakeCpu` leave a fiber's start unset, and in the rest it equals the wake-up.
    bool fiberStartsAtWake = wakeCpu;
};

}  // namespace zs::tracy
