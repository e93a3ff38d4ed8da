#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace zs::live {

struct PerfOptions {
    std::vector<std::string> program;  ///< With its arguments.
    bool hasFramePointers = false;  ///< Otherwise a copy of the stack is taken with each sample, and unwound later.
    bool sharesErrors = true;  ///< The program writes where we do. Otherwise its last words explain a failure.
    bool replaces = false;
    /// It ends the program, and what was recorded is kept.
    std::function<bool()> wantsStop = [] { return false; };
    /// Called once, when only the conversion is left.
    std::function<void()> ended = [] {};
};

/// Runs a program under the system's `perf`, saves its stack samples, and returns how many there are. Throws an Error
/// that says what to install or to set.
std::uint64_t recordWithPerf(const std::filesystem::path& target, const PerfOptions& options);

}  // namespace zs::live
