#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/formats/tracy/assembly/assembly.h"
#include "core/formats/tracy/wire/fields.h"
#include "core/formats/tracy/wire/protocol.h"

namespace zs::tracy::wire {

/// What a client says of itself once it has accepted a viewer.
struct Welcome {
    Program program;
    double nanosPerTick = 1;
    std::uint64_t firstTick = 0;
    std::uint64_t readyTick = 0;  ///< When the profiler had started.
    std::uint64_t connectedTick = 0;  ///< On demand.
    bool toleratesFrees = false;  ///< Frees with no allocation are expected.
    bool sendsCode = false;  ///< Its source files and machine code may be asked for.
    Architecture architecture{};
    bool hidesWaitSamples = false;  ///< Those taken at a context switch look like any other.

    /// Times too far out for any program are pulled in.
    [[nodiscard]] Nanos timeOf(std::uint64_t tick) const {
        return boundedTime(static_cast<double>(static_cast<std::int64_t>(tick - firstTick)) * nanosPerTick);
    }
    static Nanos boundedTime(double time) {
        constexpr double kFarthest = kTimeLimit / 4.0;
        return static_cast<Nanos>(time > -kFarthest ? std::min(time, kFarthest) : -kFarthest);
    }
};

/// Cuts a connection's bytes, which come in pieces of any size, into the welcome and then unpacked frames of events.
class Framing {
public:
    explicit Framing(const Protocol& protocol);

    void append(std::string_view bytes);
    /// These return nothing until all its bytes are there, and throw Garbled.
    std::optional<Welcome> takeWelcome();
    /// It is valid until the next, and may be read 8 bytes past its end.
    std::optional<std::string_view> takeFrame();

    /// Of the first byte that has not been taken.
    [[nodiscard]] std::uint64_t offset() const { return dropped_ + used_; }
    [[nodiscard]] bool isInFrame() const { return used_ < input_.size(); }

private:
    const Protocol& protocol_;
    std::string input_;
    std::size_t used_ = 0;
    std::uint64_t dropped_ = 0;
    std::vector<char> output_;  // earlier frames, which the next refers to, and room for it
    std::size_t unpacked_ = 0;
};

}  // namespace zs::tracy::wire
