#include "core/formats/tracy/writer/writer.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/formats/tracy/writer/sections.h"
#include "core/model/labels.h"
#include "core/model/tables/system.h"

namespace zs::tracy::writer {
namespace {

const FrameSet* mainFramesOf(const Trace& trace) {
    const auto main =
        std::ranges::find_if(trace.frameSets, [](const FrameSet& set) { return set.name.empty() && set.continuous; });
    return main == trace.frameSets.end() ? nullptr : &*main;
}

void writeHeader(Catalog& catalog, Output& out) {
    const Trace& trace = catalog.trace;
    const FrameSet* const frames = mainFramesOf(trace);
    const bool isOneProgram = trace.processes.size() == 1;
    const std::string program = isOneProgram ? processName(trace, ProcessId{}) : "Trace";
    std::string host;
    for (const auto& [name, value] : trace.info.properties) {
        if (name != "Program" && name != "Capture" && name != "Tracy version")
            host += fmt::format("{}: {}\n", name, value);
    }
    out.bytes({"tracy\0\x09\0", 8});
    out.zeros(2 * sizeof(Nanos));  // the delay of the queue, and the step of the timer
    out.put(1.0);  // nanoseconds a tick
    out.put(out.timeOf(trace.bounds.end));
    // Only the frames that were missed tell that a capture was made on demand.
    out.put(frames != nullptr && frames->openingTitles.size() == 2 ? frames->numberOfFirst + 1 : 0);
    out.put(isOneProgram ? trace.processes[0].pid.number : 0);
    out.put(catalog.samples.period());
    out.zeros(1 + 4 + 12);  // the CPU
    out.text(program);
    out.text(program);
    out.zeros(2 * sizeof(std::uint64_t));  // when it was started and built
    out.text(host);
    out.u64(0);  // the CPU's packages

    const std::optional<Crash> crash = trace.crash();
    out.u64(crash ? catalog.tidOf(crash->thread) : 0);
    out.put(crash ? out.timeOf(crash->time) : 0);
    out.u64(crash ? catalog.address(trace.strings[crash->reason]) : 0);
    out.u32(crash ? catalog.stack(crash->stack) : 0);
}

void writeFrameSet(Output& out, std::uint64_t name, const FrameSet& set) {
    // The main set opens with two that the profiler makes up, and a continuous set's last frame has no end.
    const ZoneIndex madeUp = name == 0 && set.openingTitles.empty() ? 2 : 0;
    const bool addsEnd = set.continuous && !set.frames.empty() && set.endOfWhole == set.frames.size();
    out.u64(name);
    out.u8(set.continuous ? 1 : 0);
    out.u64(madeUp + set.frames.size() + (addsEnd ? 1 : 0));
    Nanos reference = 0;
    const auto mark = [&](Nanos time) {
        out.delta(reference, time);
        out.u32(UINT32_MAX);
    };
    for (ZoneIndex index = 0; index < madeUp; ++index) mark(-kTimeLimit);
    for (ZoneIndex index = 0; index < set.frames.size(); ++index) {
        out.delta(reference, set.frames.range(index).start);
        if (!set.continuous)
            out.delta(reference, index < set.endOfWhole ? std::optional(set.frames.range(index).end) : std::nullopt);
        out.u32(set.frames.key(index) - 1);
    }
    if (addsEnd) mark(set.frames.range(set.frames.size() - 1).end);
}

void writeFrames(Catalog& catalog, Output& out) {
    const FrameSet* const main = mainFramesOf(catalog.trace);
    out.u64(catalog.trace.frameSets.size() + (main == nullptr ? 1 : 0));
    if (main != nullptr) writeFrameSet(out, 0, *main);
    else writeFrameSet(out, 0, FrameSet());
    for (const FrameSet& set : catalog.trace.frameSets) {
        if (&set != main) writeFrameSet(out, catalog.address(set.title()), set);
    }
}

void writeImages(const FrameImages& images, Output& out) {
    out.u32(0);  // no dictionary
    out.u64(images.size());
    for (std::size_t index = 0; index < images.size(); ++index) {
        out.u16(images.shape(index).width);
        out.u16(images.shape(index).height);
        out.u8(images.shape(index).upsideDown ? 1 : 0);
        out.bytes(images.blocks(index));
    }
}

void writeBody(Catalog& catalog, Output out) {
    writeHeader(catalog, out);
    writeFrames(catalog, out);
    catalog.writeStrings(out);
    writeThreadTables(catalog, out);
    catalog.writeSites(out);
    writeLocks(catalog, out);
    writeMessages(catalog, out);
    catalog.writeExtras(out);
    writeThreads(catalog, out);
    writeGpuContexts(catalog, out);
    writePlots(catalog, out);
    writeMemory(catalog, out);
    catalog.writeStacks(out);
    out.u64(0);  // what the program says of itself is among the host's lines
    writeImages(catalog.trace.frameImages, out);
    writeScheduling(catalog, out);
    catalog.writeSymbols(out);
    if (!std::exchange(catalog.isCounted, true)) {
        // These have only now been filled, and have strings of their own.
        catalog.writeSites(out);
        catalog.writeExtras(out);
    }
    out.finish();
}

std::vector<std::string> leftOutOf(const Catalog& catalog) {
    const Trace& trace = catalog.trace;
    std::vector<std::string> list;
    const auto add = [&](auto count, std::string_view noun) {
        if (count > 0) list.push_back(formatCount(static_cast<std::uint64_t>(count), noun));
    };
    const auto addIf = [&](bool isThere, const char* what) {
        if (isThere) list.emplace_back(what);
    };
    std::uint64_t samples = trace.sampleCount();
    for (const Track& track : trace.tracks) {
        for (const bool waits : {false, true})
            samples -=
                trace.timedSamples(track, waits) != nullptr ? trace.timedSamples(track, waits)->samples.size() : 0;
    }
    add(trace.flows.size(), "flow");
    add(std::ssize(trace.locks) - std::ranges::count_if(trace.locks, canWrite), "shared lock");
    add(samples, "further sample");
    addIf(catalog.samples.roundsWeights, "the exact weights of samples");
    addIf(catalog.samples.losesUnit, "the unit of samples that are not time");
    add(catalog.summaries, "summary zone");
    add(trace.tables[kKernelEvents].size(), "kernel event");
    addIf(!canWriteScheduling(trace), "the scheduling of so many cores or threads");
    addIf(!trace.cpus.empty(), "who woke a thread");
    addIf(std::ranges::any_of(trace.messages,
                              [](const Message& message) {
                                  return message.severity != Severity::Info || message.args != ArgsId::None;
                              }),
          "the severities and arguments of messages");
    addIf(trace.hasCpuTimes, "the running times that zones state");
    addIf(!trace.info.code.empty(), "machine code");
    return list;
}

}  // namespace
}  // namespace zs::tracy::writer

namespace zs::tracy {

std::vector<std::string> write(const Trace& trace, ByteSink& sink, const std::stop_token& stop) {
    constexpr Nanos kLongest = (Nanos{1} << 47) - 1;
    trace.requireTimes("a Tracy capture cannot hold it");
    // Tracy takes the time 0 of a sample or a context switch for none.
    const Nanos origin = trace.recordedAs == "tracy" && trace.bounds.start >= 0 && trace.bounds.end < kLongest
                             ? 0
                             : trace.bounds.start - 1;
    if (trace.bounds.end - origin > kLongest) throw Error("a Tracy capture holds at most 39 hours; save a part");
    writer::Catalog catalog(trace);
    writer::writeBody(catalog, {nullptr, origin, stop});
    writer::writeBody(catalog, {&sink, origin, stop});
    sink.finish();
    return writer::leftOutOf(catalog);
}

}  // namespace zs::tracy
