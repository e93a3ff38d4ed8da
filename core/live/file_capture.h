#pragma once

#include <filesystem>

#include "core/live/flight_recorder.h"
#include "core/live/receive.h"

namespace zs::live {

struct FileCaptureOptions {
    ConnectOptions connect;  ///< Its `wantsStop` also ends the capture.
    std::chrono::duration<double> length = std::chrono::duration<double>::max();
    bool replaces = false;
    /// Called many times a second, once the program has accepted.
    std::function<void(const tracy::wire::Recording&, double bytesPerSecond)> report = [](const auto&, double) {};
    /// Called once, when only the writing is left.
    std::function<void()> ended = [] {};
    bool fetchesCode = true;
    FlightOptions flight;  ///< With no `keep`, all is kept.
    /// Whether the user has asked for a save since the last call.
    std::function<bool()> wantsSave = [] { return false; };
    std::function<void(const FlightSave&)> saved = [](const FlightSave&) {};
};

struct FileCaptureReport {
    Ending ending;
    std::uint64_t zones = 0;
    Nanos length = 0;
    Problems problems;
    std::vector<std::string> crash;  ///< If the program reported one: its reason and thread, and then its stack.
    std::uint64_t missedTriggers = 0;
    std::filesystem::path file;
};

/// Captures to a .zscope file, in bounded memory. Until the end `target` is a journal of the connection, which opens
/// too; an earlier file stays until the program has sent something of its own. Throws Error.
FileCaptureReport captureToFile(const Address& address, const std::filesystem::path& target,
                                const FileCaptureOptions& options);

/// The same for one run after another, each to a numbered file in `folder`, until there are `most`, the user stops it,
/// or no program comes in time. A run is written while the next is awaited, and then given to `done`, on any thread.
void captureRuns(const Address& address, const std::filesystem::path& folder, std::uint64_t most,
                 FileCaptureOptions options, const std::function<void(const FileCaptureReport&)>& done);

}  // namespace zs::live
