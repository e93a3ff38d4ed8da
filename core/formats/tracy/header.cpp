// The parts that describe the whole program: its information, crash, frames and sections.
#include "core/formats/tracy/sections.h"

namespace zs::tracy {
namespace {

void skipCpuTopology(Capture& capture) {
    Body& body = capture.body;
    const auto idAndList = [&](auto child) {
        body.u32();
        body.list(child);
    };
    const auto core = [&] { idAndList([&] { body.u32(); }); };
    body.list([&] { idAndList([&] { capture.layout.cpuDies ? idAndList(core) : core(); }); });
}

void readFrameSet(Capture& capture) {
    Body& body = capture.body;
    const std::uint64_t name = body.u64();
    const bool continuous = body.u8() != 0;
    Column<FrameRecord> frames;
    Nanos reference = 0;
    body.list(
        [&] { frames.push({body.delta(reference), continuous ? kNever : body.delta(reference), body.u32() + 1}); });
    if (frames.empty()) return;
    addFrameSet(capture, frames, continuous, name == 0);
    capture.pending.frameSetNames.push_back(name);
}

StringId pooledOrEmpty(const Capture& capture, std::uint32_t number) {
    return number == 0 || number > capture.pool.size() ? StringId::Empty : capture.pool[number - 1];
}

}  // namespace

void readCaptureInfo(Capture& capture) {
    Body& body = capture.body;
    if (capture.layout.queueDelay) body.u64();
    Program program{.resolution = body.time()};
    body.u64();  // the timer's multiplier, which the times already include
    capture.lastTime = std::max<Nanos>(body.time(), 0);
    program.frameOffset = body.u64();
    program.pid = body.u64();
    program.samplingPeriod = body.time();
    body.skip(1 + 4 + 12);  // the CPU's architecture, id and vendor; the host's lines name them
    program.onDemand = capture.layout.onDemandFlag ? body.u8() != 0 : program.frameOffset != 0;
    program.captureName = capture.readText(body.u64());
    program.name = capture.readText(body.u64());
    program.started = body.u64();
    program.built = body.u64();
    program.host = capture.readText(body.u64());
    addProgram(capture, program);
    skipCpuTopology(capture);
}

void readCrash(Capture& capture) {
    Body& body = capture.body;
    capture.pending.crash = {
        .tid = body.u64(), .time = body.time(), .reason = body.u64(), .stack = capture.stackOf(body.u32())};
}

void readFrameSets(Capture& capture) {
    capture.body.list([&] { readFrameSet(capture); });
}

void readProgramSections(Capture& capture) {
    Body& body = capture.body;
    const auto readItems = [&](std::uint16_t category) {
        body.list([&] { capture.pending.sections.push_back({category, {body.time48(), body.time48()}, body.u24()}); });
    };
    if (!capture.layout.sections) return;
    if (!capture.layout.sectionCategories) return readItems(0);
    body.list([&] { readItems(body.u16()); });
    body.list([&] {
        const std::uint16_t category = body.u16();
        capture.pending.sectionCategories[category] = body.u24();
    });
}

void readAppInfo(Capture& capture) {
    capture.body.list([&] {
        capture.addProperty("Program says", std::string(capture.trace.strings[capture.readStringReference()]));
    });
}

void readFrameImages(Capture& capture) {
    Body& body = capture.body;
    body.skip(body.u32());  // a dictionary that only Tracy's own recompression uses
    body.list([&] {
        const FrameImages::Shape shape{body.u16(), body.u16(), body.u8() != 0};
        if (!shape.isPossible()) Body::damaged("a size is impossible");
        capture.trace.frameImages.add(shape, body.bytes(shape.bytes()));
    });
}

void finishHeader(Capture& capture) {
    Trace& trace = capture.trace;
    capture.builder.cover(capture.firstTime, capture.lastTime);
    for (std::size_t index = 0; index < trace.frameSets.size(); ++index) {
        const std::uint64_t name = capture.pending.frameSetNames[index];
        const bool isVsync = name >> 63 != 0;
        trace.frameSets[index].name =
            isVsync ? vsyncName(static_cast<std::uint32_t>(name)) : std::string(trace.strings[capture.stringAt(name)]);
    }
    Map<std::uint16_t, TrackId> tracks;
    for (const auto& [category, time, text] : capture.pending.sections) {
        if (!tracks.contains(category))
            tracks[category] = capture.builder.addTrack(TrackKind::Sections, capture.process);
        addSection(capture, tracks[category], pooledOrEmpty(capture, capture.pending.sectionCategories[category]), time,
                   pooledOrEmpty(capture, text));
    }
    if (const auto& crash = capture.pending.crash; crash.tid != 0) {
        trace.info.crash = {crash.time, capture.threadOf(crash.tid), capture.stringAt(crash.reason), crash.stack};
        capture.builder.cover(crash.time, crash.time);
    }
}

}  // namespace zs::tracy
