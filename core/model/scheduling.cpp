#include "core/model/scheduling.h"

#include "core/base/search.h"

namespace zs {

std::string describeTaskState(std::string_view letters) {
    constexpr std::string_view kLetters = "DIRSTtWXxZP";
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
                                                                   "Parked"};
    const std::size_t index = letters.empty() ? std::string_view::npos : kLetters.find(letters.front());
    return std::string(index == std::string_view::npos ? "Unknown" : kWords[index])
        .append(" (")
        .append(letters)
        .append(")");
}

std::size_t Schedule::firstRunFrom(Nanos time) const {
    return partitionPoint<std::size_t>(0, runs.size(), [&](std::size_t i) { return runs[i].time.end < time; });
}

std::optional<Nanos> Schedule::runningTime(TimeRange range) const {
    const std::size_t from = firstRunFrom(range.start);
    const std::size_t to = gallop(from, runs.size(), [&](std::size_t i) { return runs[i].time.start <= range.end; });
    if (from == to) return std::nullopt;
    const Run& first = runs[from];
    const Run& last = runs[to - 1];
    const Nanos before = first.ranBefore + std::max<Nanos>(0, range.start - first.time.start);
    return last.ranBefore + (std::min(last.time.end, range.end) - last.time.start) - before;
}

}  // namespace zs
