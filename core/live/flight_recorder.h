#pragma once

#include <chrono>
#include <filesystem>

#include "core/builder/part.h"
#include "core/formats/tracy/wire/recording.h"
#include "core/io/task.h"

namespace zs::live {

struct FlightOptions {
    Nanos keep = 0;
    tracy::wire::Triggers triggers;
    std::size_t mostSaves = 20;  ///< For the triggers. A crash and the user's own saves go beyond it.
    /// The files' names start with this, and go on with a number and the trigger.
    std::filesystem::path stem;

    bool operator==(const FlightOptions&) const = default;
};

struct FlightSave {
    std::filesystem::path file;
    std::string why;  ///< Such as `a frame of 87 ms`.
    std::string failure;  ///< If it could not be written.
};

/// All of the trace, if it is no longer than `length`.
Excerpt lastPartOf(const Trace& trace, Nanos length);

/// Has a recording keep only its newest part, and saves that when something happens.
class FlightRecorder {
public:
    /// Throws Error if a trigger is not valid.
    void apply(const FlightOptions& options, tracy::wire::Recording& recording);
    /// Saves what it has now.
    void request() { isRequested_ = true; }
    /// Call it often. Each of these returns the saves that have ended since the last time.
    std::vector<FlightSave> update(tracy::wire::Recording& recording);
    /// `trace` is the recording's last. It waits for the files.
    std::vector<FlightSave> finish(tracy::wire::Recording& recording, const std::shared_ptr<const Trace>& trace);

    /// The triggers that came after the last save that was allowed.
    [[nodiscard]] std::uint64_t missed() const { return missed_; }

private:
    using Clock = std::chrono::steady_clock;

    void takeSightings(tracy::wire::Recording& recording);
    void save(const std::shared_ptr<const Trace>& trace, const tracy::wire::Sighting& cause);
    void collect(std::vector<FlightSave>& ended);

    FlightOptions options_;
    std::vector<tracy::wire::Sighting> pending_;  // one file takes them all
    Clock::time_point due_;
    bool isRequested_ = false;
    std::size_t saves_ = 0;
    std::uint64_t missed_ = 0;
    FlightSave current_;
    std::optional<Task> saving_;
};

}  // namespace zs::live
