#include <absl/cleanup/cleanup.h>
#include <fmt/core.h>

#include <cmath>
#include <mutex>

#include "app/command.h"
#include "app/warnings.h"
#include "core/analysis/text_match.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/io/interrupt.h"
#include "core/io/memory.h"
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

Nanos lengthOf(std::string_view text, std::string_view flag) {
    const std::optional<Nanos> length = parseDuration(text);
    if (!length || *length <= 0)
        throw UsageError(fmt::format("{} takes a length with its unit, such as 50ms or 60s", flag));
    return *length;
}

std::uint64_t countOf(const std::optional<std::string>& text, std::string_view flag, std::uint64_t usual) {
    const std::uint64_t count = text ? parseWhole<std::uint64_t>(*text).value_or(0) : usual;
    if (count == 0) throw UsageError(fmt::format("{} takes a whole number from 1", flag));
    return count;
}

/// `NAME=LENGTH`, or only a length.
std::vector<tracy::wire::Triggers::Limit> limitsOf(const std::vector<std::string>& given, std::string_view flag) {
    std::vector<tracy::wire::Triggers::Limit> limits;
    for (const std::string& text : given) {
        const std::size_t sign = text.rfind('=');
        limits.push_back(
            {sign == std::string::npos ? "" : text.substr(0, sign), lengthOf(text.substr(sign + 1), flag)});
    }
    return limits;
}

/// One line that is rewritten, on a terminal; elsewhere only the program's name, once.
class CaptureLine {
public:
    explicit CaptureLine(Console& console) : console_(console) {}

    void update(const tracy::wire::Recording& recording, double bytesPerSecond, std::string_view advice) {
        const auto now = std::chrono::steady_clock::now();
        if (!start_) {
            const tracy::Program& program = recording.welcome()->program;
            say(console_.err, fmt::format("Capturing {} (pid {}). {}", printable(program.name), program.pid, advice));
            start_ = now;
        }
        if (now < due_) return;
        due_ = now + std::chrono::milliseconds(150);
        show(fmt::format("{:.1f} s  {}  {}/s  {} in memory", Seconds(now - *start_).count(),
                         formatCount(recording.zoneCount(), "zone"), formatBytes(bytesPerSecond),
                         formatBytes(residentBytes())));
    }
    void end() {
        start_.reset();
        show("Saving");
    }
    void show(std::string_view text) {
        const std::lock_guard lock(mutex);
        if (console_.errIsTerminal) console_.err << "\r\x1b[K" << text << std::flush;
    }
    /// A line that stays.
    void say(std::ostream& stream, std::string_view text) {
        const std::lock_guard lock(mutex);
        show("");
        stream << text << '\n' << std::flush;
    }

    std::recursive_mutex mutex;  ///< One run is reported while the next is captured.

private:
    Console& console_;
    std::optional<std::chrono::steady_clock::time_point> start_;
    std::chrono::steady_clock::time_point due_;
};

class CaptureCommand final : public Command {
public:
    void declare(Flags& flags) override {
        flags.required("HOST", address_, "The program's machine, or HOST:PORT; the port is 8086 by default");
        flags.required("-o,--output", output_, "A name that ends in .zscope; with --repeat, a folder");
        flags.flag("--force", force_, "Replace the output if it exists, once the program has sent something");
        flags.option("--seconds", "N", seconds_,
                     "Stop after this long; otherwise when the program exits, or at Ctrl+C");
        flags.option("--wait", "N", wait_, "Give up if no program listens within this many seconds; never by default");
        flags.flag("--no-code", noCode_, "Do not fetch the program's source files and machine code");
        flags.flag("--repeat", repeats_, "Attach again whenever the program restarts, and save each run in the folder");
        flags.option("--runs", "N", runs_, "With --repeat: stop after this many");
        flags.option("--keep", "LENGTH", keep_,
                     "Hold only the last so much, such as 60s, and save it when one of these happens");
        flags.repeated("--on-frame", "[SET=]LENGTH", onFrame_, "A frame takes longer");
        flags.repeated("--on-zone", "NAME=LENGTH", onZone_, "A zone of that name takes longer");
        flags.option("--on-message", "REGEX", onMessage_, "A message matches, in any case");
        flags.option("--max-saves", "N", mostSaves_, "The most files that those three make; 20 by default");
    }

    void run(Console& console) override {
        if (output_.ends_with(".zscope") == repeats_)
            throw UsageError(repeats_ ? "--output: with --repeat, name a folder"
                                      : "--output: the name must end in .zscope");
        if (runs_ && !repeats_) throw UsageError("--runs needs --repeat");
        const live::Address address = parsedAddress();
        CaptureLine line(console);
        const absl::Cleanup clear = [&] { line.show(""); };
        const Interrupt interrupt;
        if (keep_) listenForRequests(console.inIsTerminal);
        const char* const advice =
            keep_ && console.inIsTerminal ? "Enter saves what is kept, and Ctrl+C stops." : "Ctrl+C stops and saves.";
        const live::FileCaptureOptions options{
            .connect = {Interrupt::hasCome, [&](const std::string& why) { line.say(console.err, "Waiting: " + why); },
                        secondsOf(wait_, "--wait")},
            .length = secondsOf(seconds_, "--seconds"),
            .replaces = force_,
            .report = [&](const auto& recording, double rate) { line.update(recording, rate, advice); },
            .ended = [&] { line.end(); },
            .fetchesCode = !noCode_,
            .flight = flightOptions(),
            .wantsSave = takeRequest,
            .saved =
                [&](const live::FlightSave& save) {
                    if (save.failure.empty())
                        return line.say(console.out,
                                        fmt::format("{}: saved {}", printable(save.why), save.file.string()));
                    const std::lock_guard lock(line.mutex);
                    line.say(console.err, fmt::format("warning: {}: {}", printable(save.why), save.failure));
                    status = Failed;
                }};
        const auto done = [&](const live::FileCaptureReport& report) { tell(console, line, report); };
        if (repeats_) live::captureRuns(address, output_, countOf(runs_, "--runs", UINT64_MAX), options, done);
        else done(live::captureToFile(address, output_, options));
    }

private:
    static void tell(Console& console, CaptureLine& line, const live::FileCaptureReport& report) {
        const std::lock_guard lock(line.mutex);
        line.show("");
        warnOf(console, report.problems);
        for (const std::string& text : report.crash)
            console.err << (&text == report.crash.data() ? "warning: the program crashed: " : "    ") << printable(text)
                        << '\n';
        if (report.missedTriggers > 0)
            console.err << fmt::format("warning: {} came after the last save that --max-saves allows\n",
                                       formatCount(report.missedTriggers, "trigger"));
        line.say(console.out, fmt::format("Saved {} over {} to {}", formatCount(report.zones, "zone"),
                                          formatDuration(report.length), report.file.string()));
        if (report.ending.cause == live::Ending::Cause::Failed) throw Error(report.ending.message);
    }

    [[nodiscard]] live::FlightOptions flightOptions() const {
        const tracy::wire::Triggers triggers{limitsOf(onFrame_, "--on-frame"), limitsOf(onZone_, "--on-zone"),
                                             onMessage_.value_or("")};
        if (!keep_ && (triggers != tracy::wire::Triggers() || mostSaves_))
            throw UsageError("--on-frame, --on-zone, --on-message and --max-saves need --keep");
        if (std::ranges::count(triggers.zones, "", &tracy::wire::Triggers::Limit::name) > 0)
            throw UsageError("--on-zone takes a name and a length, such as Physics=5ms");
        try {
            TextMatcher({.text = triggers.message, .regex = true});
        } catch (const Error& error) {
            throw UsageError(std::string("--on-message: ") + error.what());
        }
        return {keep_ ? lengthOf(*keep_, "--keep") : 0, triggers,
                countOf(mostSaves_, "--max-saves", live::FlightOptions().mostSaves),
                std::filesystem::path(output_).replace_extension()};
    }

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
    bool noCode_ = false;
    bool repeats_ = false;
    std::optional<std::string> runs_;
    std::optional<std::string> keep_;
    std::vector<std::string> onFrame_;
    std::vector<std::string> onZone_;
    std::optional<std::string> onMessage_;
    std::optional<std::string> mostSaves_;
};

}  // namespace

std::unique_ptr<Command> makeCaptureCommand() { return std::make_unique<CaptureCommand>(); }

}  // namespace zs::app
