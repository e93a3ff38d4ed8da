#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "core/live/receive.h"

namespace zs::live {

/// A capture on a thread of its own, which publishes snapshots of the trace as it grows.
class WatchedCapture {
public:
    enum class Phase : std::uint8_t { Connecting, Receiving, Stopping, Ended };
    struct State {
        Phase phase = Phase::Connecting;
        std::string message;  ///< Why it waits, or why it ended badly.
        std::string program;
        double bytesPerSecond = 0;
        std::shared_ptr<const Trace> trace;  ///< Null until the program has accepted.
    };

    /// `changed` is called from the capture's thread. What does not fit in memory goes to a file in `scratchFolder`.
    WatchedCapture(Address address, std::filesystem::path scratchFolder, std::function<void()> changed);

    [[nodiscard]] State state() const;
    [[nodiscard]] const Address& address() const { return address_; }
    void stop() { wantsStop_ = true; }

private:
    void run(const std::stop_token& abandon, const std::filesystem::path& scratchFolder);
    void publish(const std::function<void(State&)>& change);

    const Address address_;
    const std::function<void()> changed_;
    mutable std::mutex mutex_;
    State state_;
    std::atomic<bool> wantsStop_ = false;
    std::jthread thread_;
};

}  // namespace zs::live
