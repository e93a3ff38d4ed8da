#pragma once

#include <algorithm>
#include <cstdint>

#include "core/base/time.h"

namespace zs {

/// Where an event stands among the begins and ends that its track has at the very same time, which is the only way to
/// tell which zone it is in. It takes one byte, so the counts stop at 14.
class Tie {
public:
    /// The file does not say.
    Tie() = default;
    /// After so many zones ended at that time, and so many began.
    Tie(unsigned ends, unsigned begins)
        : bits_(static_cast<std::uint8_t>(1 + std::min(ends, kMost) + (kMost + 1) * std::min(begins, kMost))) {}

    [[nodiscard]] bool isKnown() const { return bits_ != 0; }
    [[nodiscard]] unsigned ends() const { return (bits_ - 1U) % (kMost + 1); }
    [[nodiscard]] unsigned begins() const { return (bits_ - 1U) / (kMost + 1); }

private:
    static constexpr unsigned kMost = 14;

    std::uint8_t bits_ = 0;
};

/// Follows one track's begins and ends, in the order of the file. It knows only the latest time.
class TieCounter {
public:
    void begin(Nanos time) {
        if (reach(time)) ++begins_;
    }
    void end(Nanos time) {
        if (reach(time)) begins_ > 0 ? --begins_ : ++ends_;
    }
    [[nodiscard]] Tie at(Nanos time) const {
        return time < time_ ? Tie() : time == time_ ? Tie(ends_, begins_) : Tie(0, 0);
    }

private:
    bool reach(Nanos time) {
        if (time > time_) ends_ = begins_ = 0;
        time_ = std::max(time_, time);
        return time == time_;
    }

    Nanos time_ = -kTimeLimit;
    unsigned ends_ = 0;
    unsigned begins_ = 0;
};

}  // namespace zs
