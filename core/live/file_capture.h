#pragma once

#include <filesystem>

#include "core/io/progress.h"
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
};

struct FileCaptureReport {
    Ending ending;
    std::uint64_t zones = 0;
    Nanos length = 0;
    Problems problems;
    std::optional<std::string> crash;  ///< Its reason and thread, if the program reported one.
};

/// Captures to a .zscope file, in bounded memory. Until the end `target` is a journal of the connection, which opens
/// too; an earlier file stays until the program has sent something of its own. Throws Error.
FileCaptureReport captureToFile(const Address& address, const std::filesystem::path& target,
                                const FileCaptureOptions& options);

}  // namespace zs::live
