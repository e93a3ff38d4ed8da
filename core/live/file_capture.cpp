#include "core/live/file_capture.h"

#include <fmt/core.h>

#include "core/formats/save.h"
#include "core/formats/tracy/journal.h"
#include "core/io/allocation.h"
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

std::optional<std::string> crashOf(const Trace& trace) {
    const std::optional<Crash> crash = trace.crash();
    if (!crash) return std::nullopt;
    std::string reason(trace.strings[crash->reason]);
    std::ranges::replace(reason, '\n', ' ');
    reason.erase(reason.find_last_not_of(' ') + 1);
    return fmt::format("{} (on {})", reason, trackName(trace, crash->thread));
}

}  // namespace

FileCaptureReport captureToFile(const Address& address, const std::filesystem::path& target,
                                const FileCaptureOptions& options) {
    constexpr std::uint64_t kHeapBytes = std::uint64_t{64} << 20;
    // It is opened first, because a program that has accepted once does not accept again.
    OutputFile file(target, {}, nullptr, {.replaces = options.replaces});
    const bool hadFile = infoOf(target).exists();
    if (!file.isRegular()) throw Error(fmt::format("cannot write {}: a capture needs a regular file", target.string()));
    Connection connection = connect(address, options.connect);
    const auto start = std::chrono::steady_clock::now();
    tracy::JournalWriter journal(file, connection.protocol.number);
    const auto scratch = std::make_shared<Scratch>(file.folder(), kHeapBytes);
    const Scratch::Use spill(scratch);
    const Scratch::Evictor evictor(scratch);

    std::optional<tracy::wire::Recording> recording(connection.protocol);
    Meter meter;
    const auto wantsStop = [&] {
        return options.connect.wantsStop() || std::chrono::steady_clock::now() - start >= options.length;
    };
    const auto received = [&](std::string_view bytes) {
        meter.add(bytes.size());
        journal.append(bytes);
        if (recording->welcome() == nullptr) return;
        if (!hadFile || recording->zoneCount() > 0) journal.publish();
        options.report(*recording, meter.bytesPerSecond());
    };
    const Ending ending = receive(std::move(connection), *recording, {.wantsStop = wantsStop, .received = received});
    options.ended();

    std::string failure;
    try {
        const Trace trace = recording->finish();
        recording.reset();
        const std::optional<std::string> crash = crashOf(trace);
        if (hadFile && !journal.isPublished() && !hasOwnEvents(trace))
            throw Error(fmt::format("the program {}sent nothing, so {} stays as it was",
                                    crash ? fmt::format("crashed: {}. It ", *crash) : "", target.string()));
        saveTrace(trace, target,
                  {.heapBytes = kHeapBytes, .output = {.replaces = options.replaces || journal.isPublished()}});
        return {ending, trace.zoneCount, trace.bounds.length(), trace.problems, crash};
    } catch (const Error& error) {
        failure = error.what();
    } catch (const std::bad_alloc& error) {
        failure = whyNoMemory(error);
    }
    if (!journal.isPublished()) throw Error(failure);
    throw Error(fmt::format(
        "{}. The file has what was received until then, and opens; `zonescope convert` makes it quick to open",
        failure));
}

}  // namespace zs::live
