#pragma once

#include <chrono>
#include <cstdint>

namespace zs::live {

/// Counts bytes, and their rate over the last half second or so.
class Meter {
public:
    void add(std::size_t count) {
        bytes_ += count;
        const auto now = std::chrono::steady_clock::now();
        const std::chrono::duration<double> passed = now - since_;
        if (passed.count() < 0.5) return;
        rate_ = static_cast<double>(bytes_ - bytesThen_) / passed.count();
        bytesThen_ = bytes_;
        since_ = now;
    }
    [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
    [[nodiscard]] double bytesPerSecond() const { return rate_; }

private:
    std::uint64_t bytes_ = 0;
    std::uint64_t bytesThen_ = 0;
    std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
    double rate_ = 0;
};

}  // namespace zs::live
