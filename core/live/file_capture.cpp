#include "core/live/file_capture.h"

#include <fmt/core.h>

#include <future>

#include "core/io/allocation.h"
#include "core/live/backup.h"
#include "core/live/capture_files.h"
#include "core/live/meter.h"
#include "core/model/labels.h"

namespace zs::live {

namespace {

/// Any program has frames for its start-up and a plot of the machine's load, even if it dies at once.
bool hasOwnEvents(const Trace& trace) {
    return trace.zoneCount + trace.gpuZoneCount + trace.sampleCount() + trace.allocationCount() + trace.locks.size() >
               0 ||
           std::ranges::any_of(trace.messages, [](const Message& message) { return !message.fromProfiler; }) ||
           std::ranges::any_of(trace.frameSets, [](const FrameSet& set) { return set.worst().has_value(); }) ||
           std::ranges::any_of(trace.counters, [&](const Counter& counter) {
               return counter.unit != CounterUnit::Watts && trace.strings[counter.name] != "CPU usage";
           });
}

std::vector<std::string> crashOf(const Trace& trace) {
    const std::optional<Crash> crash = trace.crash();
    if (!crash) return {};
    std::string reason(trace.strings[crash->reason]);
    std::ranges::replace(reason, '\n', ' ');
    reason.erase(reason.find_last_not_of(' ') + 1);
    std::vector<std::string> lines{fmt::format("{} (on {})", reason, trackName(trace, crash->thread))};
    for (const StackFrame& frame : trace.stacks.unwind(crash->stack))
        lines.push_back(fmt::format(
            "{}  {}", trace.strings[frame.function],
            frame.line != 0 ? sourceLocation(trace, frame.file, frame.line) : std::string(trace.strings[frame.image])));
    return lines;
}

class FileCapture {
public:
    /// The file is opened first, because a program that has accepted once does not accept again.
    FileCapture(const std::filesystem::path& target, FileCaptureOptions options)
        : options_(std::move(options)),
          hadFile_(infoOf(target).exists()),
          backup_(target, {.replaces = options_.replaces}) {}

    const Ending& receiveFrom(const Address& address) {
        Connection connection = connect(address, options_.connect);
        const auto start = std::chrono::steady_clock::now();
        const Scratch::Use spill(scratch_);
        backup_.begin(connection.protocol);
        tracy::wire::Recording& recording = recording_.emplace(connection.protocol);
        recording.fetchesCode = options_.fetchesCode;
        flight_.apply(options_.flight, recording);
        Meter meter;
        const auto wantsStop = [&] {
            return options_.connect.wantsStop() || std::chrono::steady_clock::now() - start >= options_.length;
        };
        const auto received = [&](std::string_view bytes) {
            meter.add(bytes.size());
            backup_.add(bytes, recording);
            if (recording.welcome() == nullptr) return;
            if (!hadFile_ || recording.zoneCount() > 0) backup_.publish();
            if (options_.wantsSave()) flight_.request();
            std::ranges::for_each(flight_.update(recording), options_.saved);
            options_.report(recording, meter.bytesPerSecond());
        };
        ending_ = receive(std::move(connection), recording, {.wantsStop = wantsStop, .received = received});
        options_.ended();
        return ending_;
    }

    FileCaptureReport save() {
        std::string failure;
        try {
            return write();
        } catch (const Error& error) {
            failure = error.what();
        } catch (const std::bad_alloc& error) {
            failure = whyNoMemory(error);
        }
        if (!backup_.isPublished()) throw Error(failure);
        throw Error(fmt::format(
            "{}. The file has what was received until then, and opens; `zonescope convert` makes it quick to open",
            failure));
    }

private:
    FileCaptureReport write() {
        const Scratch::Use spill(scratch_);
        const auto trace = std::make_shared<const Trace>(recording_.value().finish());
        std::ranges::for_each(flight_.finish(recording_.value(), trace), options_.saved);
        recording_.reset();
        const std::vector<std::string> crash = crashOf(*trace);
        if (hadFile_ && !backup_.isPublished() && !hasOwnEvents(*trace))
            throw Error(fmt::format("the program {}sent nothing, so {} stays as it was",
                                    crash.empty() ? "" : fmt::format("crashed: {}. It ", crash[0]),
                                    backup_.path().string()));
        const Excerpt part = options_.flight.keep > 0 ? lastPartOf(*trace, options_.flight.keep) : Excerpt();
        const std::uint64_t zones = backup_.finish(*trace, part);
        const Nanos length = trace->known().end - std::max(trace->known().start, part.range.start);
        return {ending_, zones, length, trace->problems, crash, flight_.missed(), backup_.path()};
    }

    FileCaptureOptions options_;
    bool hadFile_;
    Backup backup_;
    std::shared_ptr<Scratch> scratch_ = std::make_shared<Scratch>(backup_.folder(), kHeapBytes);
    Scratch::Evictor evictor_{scratch_};
    std::optional<tracy::wire::Recording> recording_;
    FlightRecorder flight_;
    Ending ending_;
};

}  // namespace

FileCaptureReport captureToFile(const Address& address, const std::filesystem::path& target,
                                const FileCaptureOptions& options) {
    FileCapture capture(target, options);
    capture.receiveFrom(address);
    return capture.save();
}

void captureRuns(const Address& address, const std::filesystem::path& folder, std::uint64_t most,
                 FileCaptureOptions options, const std::function<void(const FileCaptureReport&)>& done) {
    makeFolders(folder);
    std::future<void> saving;
    std::uint64_t runs = 0;
    try {
        while (runs < most && !options.connect.wantsStop()) {
            const std::filesystem::path file = numberedFile(folder / "run");
            // Not among the runs, which `diff` would take them for.
            options.flight.stem = (folder / "").parent_path().concat("-" + file.stem().string());
            auto capture = std::make_unique<FileCapture>(file, options);
            try {
                capture->receiveFrom(address);
            } catch (const NoWelcome&) {
                continue;
            }
            ++runs;
            options.connect.isAgain = true;
            options.connect.waiting = [](const std::string&) {};
            saving = std::async(std::launch::async,
                                [&done, own = std::move(capture), earlier = std::move(saving)]() mutable {
                                    if (earlier.valid()) earlier.wait();
                                    done(std::exchange(own, nullptr)->save());
                                    if (earlier.valid()) earlier.get();
                                });
        }
    } catch (const NobodyCame&) {
        if (runs == 0) throw;
    } catch (const Cancelled&) {
        if (runs == 0) throw;
    }
    if (saving.valid()) saving.get();
}

}  // namespace zs::live
