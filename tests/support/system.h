#pragma once

#include <optional>

#include "core/platform/file.h"
#include "tests/support/traces.h"

// What tests need of the system beyond core/platform. `posix` and `windows` implement it.
namespace zs::test {

/// The command that runs this machine's programs, if they are another machine's.
inline constexpr std::string_view kEmulator = ZONESCOPE_EMULATOR;

/// Sets an environment variable for a scope.
class Variable {
public:
    Variable(std::string name, const std::string& value);
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;
    ~Variable();

private:
    std::string name_;
    std::string before_;
};
/// The one that moves configFolder().
inline constexpr const char* kConfigVariable = kSystem == System::Windows ? "APPDATA" : "XDG_CONFIG_HOME";

/// `zonescope` itself, in a process of its own.
class Program {
public:
    struct Options {
        std::filesystem::path input;  ///< Its standard input, if any.
        // 0 for no limit. Only Linux and macOS keep these.
        std::uint64_t megabytes = 0;
        std::uint64_t largestFile = 0;
    };

    Program(const std::vector<std::string>& arguments, const Options& options);
    explicit Program(const std::vector<std::string>& arguments) : Program(arguments, {}) {}
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { kill(); }

    /// Gives it no chance to tidy up, and waits.
    void kill();
    /// Its exit status; none if it crashed.
    std::optional<int> wait();
    /// Both its outputs so far.
    [[nodiscard]] std::string said() const { return readFile(folder_.path / "said"); }

private:
    TempFolder folder_;
    std::intptr_t process_ = 0;
};

/// A named pipe to which nothing is written.
class SilentPipe {
public:
    SilentPipe();
    /// Until somebody has opened it.
    void waitForReader();

    std::filesystem::path path;  ///< It ends in `silent`.

private:
    TempFolder folder_;
    File end_;
};

}  // namespace zs::test
