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

/// Stands for 0.1 and 0.2, which wrote no version and have one layout.
inline constexpr Version kUnversioned{0, 2, 0};
// Patch numbers have changed the layout before, so a later one is refused and not guessed at.
inline constexpr Version kNewestVersion{0, 14, 1};

/// Every way in which the file's layout depends on its version, oldest first. The thresholds that are no releases were
/// written by development builds.
struct Layout {
    Version version;
    bool wholeLockEvents = version < Version{0, 3, 0};
    /// Before, the flag is not set for a lock that was announced in time.
    bool lockValidity = version >= Version{0, 3, 0};
    bool paddedMessages = version < Version{0, 3, 1};
    bool callStacks = version >= Version{0, 3, 2};
    bool gpuPeriod = callStacks;
    bool zoneNames = version >= Version{0, 3, 3};
    bool frameOffset = version >= Version{0, 3, 200};
    bool sizeHints = version >= Version{0, 3, 201};
    bool frameSets = version >= Version{0, 3, 202};
    bool hostInfo = version >= Version{0, 3, 203};
    bool crash = version >= Version{0, 3, 204};
    bool programName = version >= Version{0, 3, 205};
    bool lockLifetime = version >= Version{0, 4, 1};
    /// Before, each time stands alone, and a zone's end comes before its children.
    bool timeDeltas = version >= Version{0, 4, 2};
    bool inlinedFrames = version >= Version{0, 4, 3};
    bool threadTable = version >= Version{0, 4, 4};
    bool plotKind = version >= Version{0, 4, 5};
    bool zoneTotal = version >= Version{0, 4, 7};
    bool messageColor = version >= Version{0, 4, 8};
    bool frameImages = version >= Version{0, 4, 9};
    bool etcImages = version == Version{0, 4, 9};
    bool marksConnection = frameImages;
    bool appInfo = version >= Version{0, 4, 11};
    bool zoneCpus = version < Version{0, 5, 1};
    /// Before, they count from wherever the machine's clock does.
    bool timesFromStart = version >= Version{0, 5, 2};
    bool shortSites = timesFromStart;
    bool freeAfterStacks = timesFromStart;
    bool systemNames = version >= Version{0, 5, 3};
    bool pid = version >= Version{0, 5, 5};
    bool scheduling = version >= Version{0, 5, 6};
    /// It changed more often than the version did, and Tracy itself does not read it.
    bool earlyScheduling = version >= Version{0, 5, 1} && !scheduling;
    bool gpuLanes = version >= Version{0, 5, 7};
    bool shortStrings = version >= Version{0, 5, 8};
    bool shortStacks = version >= Version{0, 5, 9};
    bool parentTotal = version >= Version{0, 5, 10};
    bool plotFormat = version >= Version{0, 5, 11};
    bool messageStack = version >= Version{0, 5, 12};
    /// Before, they may need all 64 bits, and the largest stands for a GPU time that never arrived.
    bool shortTimes = version >= Version{0, 6, 0};
    bool cpuTopology = version >= Version{0, 6, 2};
    bool zoneExtras = version >= Version{0, 6, 3};
    bool samples = version >= Version{0, 6, 4};
    bool symbols = version >= Version{0, 6, 5};
    bool samplingPeriod = symbols;
    bool lockName = version >= Version{0, 6, 6};
    bool machineCode = version >= Version{0, 6, 7};
    bool cpuArchitecture = machineCode;
    bool deepStacks = version >= Version{0, 6, 8};
    bool codeLines = version >= Version{0, 6, 9} && version < Version{0, 8, 5};
    bool symbolHints = version >= Version{0, 6, 11};
    bool cpuId = version >= Version{0, 6, 12};
    bool sourceFiles = version >= Version{0, 6, 13};
    bool gpuApi = version >= Version{0, 6, 14};
    bool memoryPools = version >= Version{0, 7, 3};
    bool zoneColor = version >= Version{0, 7, 5};
    bool buildTime = version >= Version{0, 7, 6};
    bool gpuName = buildTime;
    bool imageDictionary = version >= Version{0, 7, 8};
    bool hardwareSamples = version >= Version{0, 7, 9};
    bool kernelSampleCount = hardwareSamples;
    bool gpuWrap = hardwareSamples;
    bool plotSum = version >= Version{0, 7, 10};
    bool fibers = version >= Version{0, 7, 11};
    bool fiberHost = version >= Version{0, 7, 12};
    bool waitStacks = version >= Version{0, 7, 14};
    bool gpuSizeHints = version >= Version{0, 7, 15};
    bool plotStyle = version >= Version{0, 8, 3};
    bool onDemandFlag = version >= Version{0, 9, 2};
    bool threadGroupHint = version >= Version{0, 11, 1};
    bool cpuDies = version >= Version{0, 11, 2};
    bool wakeCpu = version >= Version{0, 11, 3};
    bool queueDelay = version < Version{0, 12, 3};
    bool gpuNotes = version >= Version{0, 12, 4};
    bool messageSeverity = version >= Version{0, 13, 2};
    bool sections = version >= Version{0, 13, 4};
    bool sectionCategories = version >= Version{0, 13, 5};
    bool plotColorIsBgr = version >= Version{0, 14, 1};
    /// Some writers with `wakeCpu` leave a fiber's start unset, and in the rest it equals the wake-up.
    bool fiberStartsAtWake = wakeCpu;
};

}  // namespace zs::tracy
