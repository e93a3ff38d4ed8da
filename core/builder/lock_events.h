#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "core/base/time.h"

namespace zs {

enum class LockAction : std::uint8_t { Wait, Obtain, Release, WaitShared, ObtainShared, ReleaseShared };

struct LockEvent {
    Nanos time = 0;
    std::uint16_t user = 0;
    LockAction action = LockAction::Wait;

    static void describe(auto&& column) {
        column("ts", &LockEvent::time);
        column("user", &LockEvent::user);
        column("action", &LockEvent::action);
    }
};

/// Gives each exclusive release to the user that made it. A release is recorded after the unlock, so other threads may
/// take any number of turns in between, and Tracy files it under whichever of them obtained the lock last.
///
/// A user is late if another has obtained the lock before its release was seen. While one is, a release is in doubt
/// until the next event of the holder or of a late user, since a thread records its release before it does anything
/// else. What is still in doubt then is settled so that the fewest are late: the last release is the holder's.
class ReleaseAttribution {
public:
    void add(const LockEvent& event);
    /// The next event, unless later ones may yet change it.
    std::optional<LockEvent> takeCertain();
    /// No more will come, so all are certain.
    void finish();

private:
    struct Late {
        std::uint16_t user = 0;
        std::size_t since = 0;
    };

    LockEvent& event(std::size_t index) { return events_[index - taken_]; }
    [[nodiscard]] bool mayChange(std::size_t index) const;
    void takeRelease(std::size_t index);
    void takeOther(std::size_t index);
    /// For a late user that has gone on, and so has made one of the releases since.
    void claimRelease(const Late& late);
    /// Gives up to `most` of the first releases in doubt to the users that have been late the longest.
    void giveToLate(std::size_t most);
    void settle();
    void give(std::size_t release, std::uint16_t user);

    std::deque<LockEvent> events_;
    std::size_t taken_ = 0;
    std::uint16_t holder_ = 0;
    std::size_t depth_ = 0;  // how many times over it holds the lock, but for the releases in doubt
    std::optional<std::size_t> lastOfTurn_;  // the last release since the holder obtained it
    bool isRecursive_ = false;
    std::vector<Late> late_;
    std::vector<std::size_t> inDoubt_;
    std::vector<std::optional<std::size_t>> givenInDoubt_;  // by user, until its next event
};

}  // namespace zs
