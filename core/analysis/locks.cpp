#include "core/analysis/locks.h"

namespace zs {

LockStatistics lockStatistics(const Lock& lock, TimeRange range) {
    LockStatistics figures;
    for (const auto& [asked, obtained, released] : lock.acquisitions) {
        if (!range.contains({asked, released})) continue;
        ++figures.count;
        figures.wait = addDurations(figures.wait, obtained - asked);
        figures.hold = addDurations(figures.hold, released - obtained);
        if (obtained - asked >= figures.longestWait) figures.whenLongest = {asked, obtained};
        figures.longestWait = std::max(figures.longestWait, obtained - asked);
        figures.longestHold = std::max(figures.longestHold, released - obtained);
    }
    return figures;
}

std::vector<TrackId> lockUsersAt(const Lock& lock, Nanos time, bool waiting) {
    std::vector<TrackId> threads;
    for (const LockUser& user : lock.users) {
        const auto span = user.states.at(time);
        if (span && (user.states.key(*span) == raw(LockState::Waiting)) == waiting) threads.push_back(user.thread);
    }
    return threads;
}

}  // namespace zs
