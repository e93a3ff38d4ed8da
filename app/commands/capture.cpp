#include <absl/cleanup/cleanup.h>
#include <fmt/core.h>

#include <cmath>

#include "app/command.h"
#include "app/warnings.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/io/interrupt.h"
#include "core/live/file_capture.h"

namespace zs::app {
namespace {

using Seconds = std::chrono::duration<double>;

Seconds secondsOf(const std::optional<std::string>& text, std::string_view flag) {
    if (!text) return Seconds::max();
    const double seconds = parseReal(*text).value_or(-1);
    if (std::isnan(seconds) || seconds < 0)
        throw UsageError(fmt::format("{} takes a number of seconds, such as 10 or 0.5", flag));
    return Seconds(seconds);
}

/// One line that is rewritten, on a terminal; elsewhere only the program's name, once.
class CaptureLine {
public:
    explicit CaptureLine(Console& console) : console_(console) {}

    void update(const tracy::wire::Recording& recording, double bytesPerSecond) {
        const auto now = std::chrono::steady_clock::now();
        if (!start_) {
            const tracy::Program& program = recording.welcome()->program;
            console_.err << fmt::format("Capturing {} (pid {}). Ctrl+C stops and saves.\n", printable(program.name),
                                        program.pid)
                         << std::flush;
            start_ = now;
        }
        if (now < due_) return;
        due_ = now + std::chrono::milliseconds(150);
        show(fmt::format("{:.1f} s  {}  {}/s", Seconds(now - *start_).count(),
                         formatCount(recording.zoneCount(), "zone"), formatBytes(bytesPerSecond)));
    }
    void show(std::string_view text) {
        if (console_.errIsTerminal) console_.err << "\r\x1b[K" << text << std::flush;
    }

private:
    Console& console_;
    std::optional<std::chrono::steady_clock::time_point> start_;
    std::chrono::steady_clock::time_point due_;
};

class CaptureCommand final : public Command {
public:
    void declare(Flags& flags) override {
        flags.required("HOST", address_, "The program's machine, or HOST:PORT; the port is 8086 by default");
        flags.required("-o,--output", output_, "A name that ends in .zscope");
        flags.flag("--force", force_, "Replace the output if it exists, once the program has sent something");
        flags.option("--seconds", "N", seconds_,
                     "Stop after this long; otherwise when the program exits, or at Ctrl+C");
        flags.option("--wait", "N", wait_, "Give up if no program listens within this many seconds; never by default");
    }

    void run(Console& console) override {
        if (!output_.ends_with(".zscope")) throw UsageError("--output: the name must end in .zscope");
        const live::Address address = parsedAddress();
        CaptureLine line(console);
        const absl::Cleanup clear = [&] { line.show(""); };
        const Interrupt interrupt;
        const auto waiting = [&](const std::string& advice) {
            console.err << "Waiting: " << advice << '\n' << std::flush;
        };
        const live::FileCaptureReport report =
            live::captureToFile(address, output_,
                                {.connect = {Interrupt::hasCome, waiting, secondsOf(wait_, "--wait")},
                                 .length = secondsOf(seconds_, "--seconds"),
                                 .replaces = force_,
                                 .report = [&](const auto& recording, double rate) { line.update(recording, rate); },
                                 .ended = [&] { line.show("Saving"); }});
        line.show("");
        warnOf(console, report.problems);
        if (report.crash) console.err << fmt::format("warning: the program crashed: {}\n", printable(*report.crash));
        console.out << fmt::format("Saved {} over {} to {}\n", formatCount(report.zones, "zone"),
                                   formatDuration(report.length), output_);
        if (report.ending.cause == live::Ending::Cause::Failed) throw Error(report.ending.message);
    }

private:
    [[nodiscard]] live::Address parsedAddress() const {
        try {
            return live::Address::parse(address_);
        } catch (const Error& error) {
            throw UsageError(error.what());
        }
    }

    std::string address_;
    std::string output_;
    bool force_ = false;
    std::optional<std::string> seconds_;
    std::optional<std::string> wait_;
};

}  // namespace

std::unique_ptr<Command> makeCaptureCommand() { return std::make_unique<CaptureCommand>(); }

}  // namespace zs::app
