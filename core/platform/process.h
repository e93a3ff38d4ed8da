#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace zs {

/// Call it first. Afterwards the standard streams carry UTF-8, with line ends as they are written. Returns the
/// arguments, without the program's name.
std::vector<std::string> startProgram(int argc, char** argv);

enum class Stream : std::uint8_t { In, Out, Err };
bool isTerminal(Stream stream);

struct ProgramRun {
    std::vector<std::string> words;  ///< The first is its name. No shell reads them.
    /// New files, which only this user can read; where one is empty, it writes where we do.
    std::filesystem::path output;
    std::filesystem::path errors;
    /// Once it says so, the program is sent Ctrl+C.
    std::function<bool()> wantsStop = [] { return false; };
};
/// Waits for it, and says whether it succeeded. Throws SystemError if it cannot be started. Not on Windows.
bool runToEnd(ProgramRun run);

/// Those that this process may use.
int coreCount();
/// A thread that nobody waits for. Throws std::system_error.
void startThread(std::function<void()> work);
/// Lets the process's first thread go before the calling one; with `toLowest`, all threads.
void lowerThreadPriority(bool toLowest);
/// Has `restart` called in a copy of this process, which has none of its threads.
void afterFork(void (*restart)());

}  // namespace zs
