#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/formats/tracy/assembly/assembly.h"
#include "core/formats/tracy/wire/protocol.h"

namespace zs::tracy::wire {

/// Bytes that no Tracy client sends. Nothing after them can be read.
class Garbled : public Error {
public:
    using Error::Error;
};

/// What a client says of itself once it has accepted a viewer.
struct Welcome {
    Program program;
    double nanosPerTick = 1;
    std::uint64_t firstTick = 0;
    std::uint64_t readyTick = 0;  ///< When the profiler had started.
    std::uint64_t connectedTick = 0;  ///< On demand.
    bool toleratesFrees = false;  ///< Frees with no allocation are expected.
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

/// Little-endian fields in a row. Throws Garbled at their end.
class Fields {
public:
    explicit Fields(std::string_view bytes) : rest_(bytes) {}

    std::string_view bytes(std::size_t size) {
        if (size > rest_.size()) throw Garbled("a record is shorter than it says");
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }
    template <class T>
    T read() {
        T value{};
        bytes(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
        return value;
    }
    /// Without the NUL that ends it.
    std::string_view terminated() {
        const std::string_view text = bytes(std::min(rest_.find('\0'), rest_.size()) + 1);
        return text.substr(0, text.size() - 1);
    }
    /// From a field that is padded with NULs, made valid.
    std::string padded(std::size_t size);
    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
};

}  // namespace zs::tracy::wire
