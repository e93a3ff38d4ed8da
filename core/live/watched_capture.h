#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "core/live/flight_recorder.h"
#include "core/live/receive.h"

namespace zs::live {

/// A capture on a thread of its own, which publishes snapshots of the trace as it grows.
class WatchedCapture {
public:
    struct Options {
        std::filesystem::path scratchFolder;  ///< For what does not fit in memory.
        std::filesystem::path backupFolder;  ///< For a Backup, and the flight recorder's files; empty for neither.
        FlightOptions flight;  ///< Its stem is made from that folder and the program's name.
        bool isAgain = false;  ///< As in ConnectOptions.
    };
    enum class Phase : std::uint8_t { Connecting, Receiving, Stopping, Ended };
    struct State {
        Phase phase = Phase::Connecting;
        std::string message;  ///< Why it waits, what went wrong, or why it ended badly.
        std::string program;
        std::shared_ptr<const Trace> trace;  ///< Null until the program has accepted.
        double bytesPerSecond = 0;
        Nanos behind = 0;  ///< How much of the program's time has yet to be read.
        std::size_t awaited = 0;  ///< Names, source files and functions.
        std::vector<tracy::wire::Parameter> parameters;
        std::filesystem::path backup;  ///< Empty if there is none.
        std::vector<FlightSave> saves;
        std::uint64_t missedTriggers = 0;
        bool wasLeft = false;  ///< It ended because the program did.
    };

    /// `changed` is called from the capture's thread.
    WatchedCapture(Address address, Options options, std::function<void()> changed);
    WatchedCapture(const WatchedCapture&) = delete;
    WatchedCapture& operator=(const WatchedCapture&) = delete;
    ~WatchedCapture();

    [[nodiscard]] State state() const;
    [[nodiscard]] const Address& address() const { return address_; }
    void stop() { wantsStop_ = true; }
    void setParameter(std::uint32_t id, std::int32_t value);
    /// Its triggers must be valid.
    void setFlight(const FlightOptions& flight);
    void requestSave();
    /// The backup is deleted with it.
    void discard() { isDiscarded_ = true; }

private:
    class Run;

    void capture(const std::stop_token& abandon, const Options& options);
    void publish(const std::function<void(State&)>& change);
    /// Has the capture's thread do it.
    void post(std::function<void(Run&)> order);

    const Address address_;
    const std::function<void()> changed_;
    mutable std::mutex mutex_;
    State state_;
    std::vector<std::function<void(Run&)>> orders_;
    std::atomic<bool> wantsStop_ = false;
    std::atomic<bool> isDiscarded_ = false;
    std::jthread thread_;
};

}  // namespace zs::live
