#include "core/live/file_capture.h"

#include <fmt/core.h>

#include "core/formats/save.h"
#include "core/formats/zscope/journal.h"
#include "core/io/allocation.h"
#include "core/live/meter.h"

namespace zs::live {

FileCaptureReport captureToFile(const Address& address, const std::filesystem::path& target,
                                const FileCaptureOptions& options) {
    constexpr std::uint64_t kHeapBytes = std::uint64_t{64} << 20;
    // It is opened first, because a program that has accepted once does not accept again.
    OutputFile file(target);
    if (!file.isRegular()) throw Error(fmt::format("cannot write {}: a capture needs a regular file", target.string()));
    Connection connection = connect(address, options.connect);
    const auto start = std::chrono::steady_clock::now();
    zscope::JournalWriter journal(file, connection.protocol.number);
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
        journal.publish();
        options.report(*recording, meter.bytesPerSecond());
    };
    const Ending ending = receive(std::move(connection), *recording, {.wantsStop = wantsStop, .received = received});
    options.ended();

    std::string failure;
    try {
        const Trace trace = recording->finish();
        recording.reset();
        saveTrace(trace, target, {.heapBytes = kHeapBytes});
        return {ending, trace.zoneCount, trace.bounds.length(), trace.problems};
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
