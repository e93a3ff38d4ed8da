#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace zs {
class MappedFile;
}

namespace zs::app {

enum ExitStatus : std::uint8_t { Done = 0, Failed = 1, Usage = 2, Regressed = 3 };

/// A mistake in the command line itself.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Where a command writes: results to `out`, and warnings and progress to `err`.
struct Console {
    std::ostream& out;
    std::ostream& err;
    std::istream& in;
    bool outIsTerminal = false;
    bool errIsTerminal = false;
    bool inIsTerminal = false;
    std::vector<std::shared_ptr<const MappedFile>> mappedFiles;  ///< Results count only if these stay as they are.
};

/// What a command says about its arguments. It keeps the option parser's heavy header in one file.
class Flags {
public:
    virtual ~Flags() = default;
    /// A positional argument, or an option if `name` starts with a dash.
    /// CLI11 2.4 refuses a name with `:`, `=` or a space in it.
    virtual void required(const std::string& name, std::string& value, const std::string& help) = 0;
    virtual void option(const std::string& name, const std::string& placeholder, std::optional<std::string>& value,
                        const std::string& help) = 0;
    virtual void repeated(const std::string& name, const std::string& placeholder, std::vector<std::string>& values,
                          const std::string& help) = 0;
    virtual void flag(const std::string& name, bool& value, const std::string& help) = 0;
    virtual void exclusive(const std::string& first, const std::string& second) = 0;
};

class Command {
public:
    virtual ~Command() = default;
    virtual void declare(Flags& flags) = 0;
    /// Throws UsageError, or Error when the input or the work fails.
    virtual void run(Console& console) = 0;

    ExitStatus status = Done;  ///< If run() returns.
};

std::unique_ptr<Command> makeInfoCommand();
std::unique_ptr<Command> makeZonesCommand();
std::unique_ptr<Command> makeStatsCommand();
std::unique_ptr<Command> makeFindCommand();
std::unique_ptr<Command> makeMessagesCommand();
std::unique_ptr<Command> makeQueryCommand();
std::unique_ptr<Command> makeTreeCommand();
std::unique_ptr<Command> makeSourceCommand();
std::unique_ptr<Command> makeExplainCommand();
std::unique_ptr<Command> makeReportCommand();
std::unique_ptr<Command> makeDiffCommand();
std::unique_ptr<Command> makeConvertCommand();
std::unique_ptr<Command> makeCaptureCommand();
std::unique_ptr<Command> makeRecordCommand();
std::unique_ptr<Command> makeRenderCommand();

}  // namespace zs::app
