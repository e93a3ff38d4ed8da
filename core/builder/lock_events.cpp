#include "core/builder/lock_events.h"

#include <algorithm>
#include <utility>

namespace zs {

void ReleaseAttribution::add(const LockEvent& event) {
    if (event.user >= givenInDoubt_.size()) givenInDoubt_.resize(event.user + 1);
    const std::size_t index = taken_ + events_.size();
    events_.push_back(event);
    if (event.action == LockAction::Release) takeRelease(index);
    else takeOther(index);
}

bool ReleaseAttribution::mayChange(std::size_t index) const {
    if (!inDoubt_.empty() && inDoubt_.front() == index) return true;
    if (lastOfTurn_ == index && depth_ > 0 && !isRecursive_) return true;
    return std::ranges::any_of(late_, [&](const Late& late) { return late.since < index; }) &&
           std::ranges::count(givenInDoubt_, std::optional(index)) > 0;
}

std::optional<LockEvent> ReleaseAttribution::takeCertain() {
    if (events_.empty() || mayChange(taken_)) return std::nullopt;
    const LockEvent first = events_.front();
    events_.pop_front();
    ++taken_;
    return first;
}

void ReleaseAttribution::finish() {
    settle();
    late_.clear();
    lastOfTurn_.reset();
}

void ReleaseAttribution::takeRelease(std::size_t index) {
    const std::uint16_t user = event(index).user;
    if (depth_ > 0 && user == holder_) {
        if (late_.empty() && inDoubt_.empty()) --depth_;
        else inDoubt_.push_back(index);
        lastOfTurn_ = index;
    } else if (!late_.empty()) {
        const auto own = std::ranges::find(late_, user, &Late::user);
        late_.erase(own != late_.end() ? own : late_.begin());
    }
}

void ReleaseAttribution::takeOther(std::size_t index) {
    const auto [time, user, action] = event(index);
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
        event(*lastOfTurn_).user = holder_;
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

void ReleaseAttribution::claimRelease(const Late& late) {
    if (!inDoubt_.empty()) {
        event(inDoubt_.front()).user = late.user;
        inDoubt_.erase(inDoubt_.begin());
        return;
    }
    std::optional<std::size_t> first;
    for (const std::optional<std::size_t>& given : givenInDoubt_) {
        if (given && *given > late.since && (!first || *given < *first)) first = given;
    }
    if (!first) return;
    const std::uint16_t loser = std::exchange(event(*first).user, late.user);
    givenInDoubt_[loser].reset();
    late_.push_back({loser, *first});
}

void ReleaseAttribution::giveToLate(std::size_t most) {
    const auto count = static_cast<std::ptrdiff_t>(std::min(most, late_.size()));
    for (std::ptrdiff_t index = 0; index < count; ++index) give(inDoubt_[index], late_[index].user);
    inDoubt_.erase(inDoubt_.begin(), inDoubt_.begin() + count);
    late_.erase(late_.begin(), late_.begin() + count);
}

void ReleaseAttribution::settle() {
    giveToLate(inDoubt_.size() - std::min(inDoubt_.size(), depth_));
    depth_ -= std::min(inDoubt_.size(), depth_);
    if (depth_ == 0 && !inDoubt_.empty()) give(inDoubt_.back(), holder_);
    inDoubt_.clear();
}

void ReleaseAttribution::give(std::size_t release, std::uint16_t user) {
    event(release).user = user;
    givenInDoubt_[user] = release;
}

}  // namespace zs
