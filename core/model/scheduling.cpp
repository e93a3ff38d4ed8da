#include "core/model/scheduling.h"

namespace zs {

std::string describeTaskState(std::string_view letters) {
    constexpr std::string_view kLetters = "DIRSTtWXxZPC";
    constexpr std::array<std::string_view, kLetters.size()> kWords{"Uninterruptible sleep, usually I/O",
                                                                   "Idle",
                                                                   "Pre-empted",
                                                                   "Sleeping",
                                                                   "Stopped",
                                                                   "Stopped by a debugger",
                                                                   "Paging",
                                                                   "Dead",
                                                                   "Dead",
                                                                   "Zombie",
                                                                   "Parked",
                                                                   "Not yet started"};
    const std::size_t index = letters.empty() ? std::string_view::npos : kLetters.find(letters.front());
    return std::string(index == std::string_view::npos ? "Unknown" : kWords[index])
        .append(" (")
        .append(letters)
        .append(")");
}

std::vector<ZoneIndex> Cpu::slicesOf(SystemThreadId thread, TimeRange range) const {
    constexpr std::uint32_t kMostBlocks = 4096;
    const Lane& lane = slices.lane();
    const std::uint32_t first = lane.firstEndingFrom(range.start) / kBlockZones;
    const std::uint32_t last = std::min(lane.blockCount(), lane.firstStartingFrom(range.end) / kBlockZones + 1);
    std::vector<ZoneIndex> found;
    for (std::uint32_t block = first; block < last; block += 1 + (last - first) / kMostBlocks) {
        for (std::uint64_t bits = lane.block(block).withSite(SiteId{raw(thread)}); bits != 0; bits &= bits - 1)
            found.push_back(block * kBlockZones + static_cast<ZoneIndex>(std::countr_zero(bits)));
    }
    return found;
}

Run Schedule::operator[](std::size_t index) const {
    Run run = details[index];
    run.time = timeOf(index);
    run.delay = std::min(run.delay, run.time.start + kTimeLimit);  // whatever a file says
    return run;
}

}  // namespace zs
