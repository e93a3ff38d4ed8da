#include "core/builder/lock_events.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace zs {
namespace {

/// A user is late if another has obtained the lock before its release was seen. While one is, a release is in doubt
/// until the next event of the holder or of a late user, since a thread records its release before it does anything
/// else. What is still in doubt then is settled so that the fewest are late: the last release is the holder's.
class Attribution {
public:
    Attribution(Column<LockEvent>& events, std::size_t users) : events_(events), givenInDoubt_(users) {}

    void run() {
        for (std::size_t index = 0; index < events_.size(); ++index) {
            if (events_[index].action == LockAction::Release) takeRelease(index);
            else takeOther(index);
        }
        settle();
    }

private:
    struct Late {
        std::uint16_t user = 0;
        std::size_t since = 0;
    };

    void takeRelease(std::size_t index) {
        const std::uint16_t user = events_[index].user;
        if (depth_ > 0 && user == holder_) {
            if (late_.empty() && inDoubt_.empty()) --depth_;
            else inDoubt_.push_back(index);
            lastOfTurn_ = index;
        } else if (!late_.empty()) {
            const auto own = std::ranges::find(late_, user, &Late::user);
            late_.erase(own != late_.end() ? own : late_.begin());
        }
    }

    void takeOther(std::size_t index) {
        const auto [time, user, action] = events_[index];
        givenInDoubt_[user].reset();
        if (const auto own = std::ranges::find(late_, user, &Late::user); own != late_.end()) {
            const Late late = *own;
            late_.erase(own);
            claimRelease(late);
        }
        const bool obtains = action == LockAction::Obtain || action == LockAction::ObtainShared;
        if (user == holder_ && isRecursive_) giveToLate(inDoubt_.size());  // it may well hold the lock still
        if (user == holder_ || obtains) settle();
        // A late user may have claimed this one in place of an earlier release, which went to another.
        if (user == holder_ && !isRecursive_ && depth_ > 0 && lastOfTurn_) {
            events_[*lastOfTurn_].user = holder_;
            depth_ = 0;
        }
        givenInDoubt_[user].reset();
        if (obtains && user != holder_ && depth_ > 0) {
            late_.push_back({holder_, index});
            depth_ = 0;
        }
        if (action != LockAction::Obtain) return;
        isRecursive_ = isRecursive_ || depth_ > 0;
        holder_ = user;
        lastOfTurn_.reset();
        ++depth_;
    }

    /// For a late user that has gone on, and so has made one of the releases since.
    void claimRelease(const Late& late) {
        if (!inDoubt_.empty()) {
            events_[inDoubt_.front()].user = late.user;
            inDoubt_.erase(inDoubt_.begin());
            return;
        }
        std::optional<std::size_t> first;
        for (const std::optional<std::size_t>& given : givenInDoubt_) {
            if (given && *given > late.since && (!first || *given < *first)) first = given;
        }
        if (!first) return;
        const std::uint16_t loser = std::exchange(events_[*first].user, late.user);
        givenInDoubt_[loser].reset();
        late_.push_back({loser, *first});
    }

    /// Gives up to `most` of the first releases in doubt to the users that have been late the longest.
    void giveToLate(std::size_t most) {
        const auto count = static_cast<std::ptrdiff_t>(std::min(most, late_.size()));
        for (std::ptrdiff_t index = 0; index < count; ++index) give(inDoubt_[index], late_[index].user);
        inDoubt_.erase(inDoubt_.begin(), inDoubt_.begin() + count);
        late_.erase(late_.begin(), late_.begin() + count);
    }

    void settle() {
        giveToLate(inDoubt_.size() - std::min(inDoubt_.size(), depth_));
        depth_ -= std::min(inDoubt_.size(), depth_);
        if (depth_ == 0 && !inDoubt_.empty()) give(inDoubt_.back(), holder_);
        inDoubt_.clear();
    }

    void give(std::size_t release, std::uint16_t user) {
        events_[release].user = user;
        givenInDoubt_[user] = release;
    }

    Column<LockEvent>& events_;
    std::uint16_t holder_ = 0;
    std::size_t depth_ = 0;  // how many times over it holds the lock, but for the releases in doubt
    std::optional<std::size_t> lastOfTurn_;  // the last release since the holder obtained it
    bool isRecursive_ = false;
    std::vector<Late> late_;
    std::vector<std::size_t> inDoubt_;
    std::vector<std::optional<std::size_t>> givenInDoubt_;  // by user, until its next event
};

}  // namespace

void attributeReleases(Column<LockEvent>& events, std::size_t users) { Attribution(events, users).run(); }

}  // namespace zs
