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

/// Where times count from the machine's own zero, the first frame of all says when the profiler started.
void takeOrigin(Capture& capture, Nanos& reference) {
    capture.origin = reference = capture.body.read<Nanos>();
    auto& crash = capture.pending.crash;
    crash.time = crash.tid != 0 ? capture.timeOf(crash.time) : 0;
    capture.lastTime = std::max({capture.timeOf(capture.pending.lastTime), crash.time, Nanos{0}});
}

void readFrameSet(Capture& capture, bool isFirst) {
    Body& body = capture.body;
    const Layout& layout = capture.layout;
    const std::uint64_t name = layout.frameSets ? body.u64() : 0;
    const bool continuous = !layout.frameSets || body.u8() != 0;
    const bool isVsync = name >> 63 != 0;
    StripWriter frames(capture.builder.blocks());
    bool hasAny = false;
    Nanos reference = 0;
    body.list([&] {
        FrameRecord frame;
        if (isFirst && !hasAny && !layout.timesFromStart) takeOrigin(capture, reference);
        else frame.start = capture.readTime(reference);
        if (!continuous) frame.end = capture.readTime(reference);
        if (layout.frameImages) frame.image = body.u32() + 1;
        if (layout.etcImages) frame.image = 0;
        if (isVsync && !capture.isRealTime(frame.start))
            return capture.trace.problems.report(kTimeless, body.offset(), kVsyncs);
        addFrame(frames, frame);
        hasAny = true;
    });
    if (!hasAny) return;
    addFrameSet(capture, frames, continuous, name == 0);
    capture.pending.frameSetNames.push_back(name);
}

StringId pooledOrEmpty(const Capture& capture, std::uint32_t number) {
    return number == 0 || number > capture.pool.size() ? StringId::Empty : capture.pool[number - 1];
}

}  // namespace

void readCaptureInfo(Capture& capture) {
    Body& body = capture.body;
    const Layout& layout = capture.layout;
    if (layout.queueDelay) body.u64();
    Program program{.resolution = body.time()};
    body.u64();  // the timer's multiplier, which the times already include
    capture.pending.lastTime = body.read<Nanos>();
    if (layout.timesFromStart) capture.lastTime = std::max<Nanos>(capture.timeOf(capture.pending.lastTime), 0);
    if (layout.frameOffset) program.frameOffset = body.u64();
    if (layout.pid) program.pid = body.u64();
    if (layout.samplingPeriod) program.samplingPeriod = body.time();
    // The CPU's architecture, id and vendor; the host's lines name them.
    if (layout.cpuArchitecture) capture.architecture = static_cast<Architecture>(body.u8());
    body.skip(layout.cpuId ? 4 + 12 : 0);
    program.onDemand = layout.onDemandFlag ? body.u8() != 0 : program.frameOffset != 0;
    program.marksConnection = layout.marksConnection;
    program.captureName = capture.readText(body.u64());
    if (layout.version == kUnversioned)  // it ends in the id of Tracy's window
        program.captureName = program.captureName.substr(0, program.captureName.rfind("###"));
    program.name = layout.programName ? capture.readText(body.u64())
                                      : program.captureName.substr(0, program.captureName.rfind(" @ "));
    if (layout.programName) program.started = body.u64();
    if (layout.buildTime) program.built = body.u64();
    if (layout.hostInfo) program.host = capture.readText(body.u64());
    addProgram(capture, program);
    if (layout.cpuTopology) skipCpuTopology(capture);
}

void readCrash(Capture& capture) {
    Body& body = capture.body;
    if (!capture.layout.crash) return;
    capture.pending.crash = {.tid = body.u64(),
                             .time = capture.layout.timesFromStart ? body.time() : body.read<Nanos>(),
                             .reason = body.u64(),
                             .stack = capture.stackOf(body.u32())};
}

void readFrameSets(Capture& capture) {
    const std::uint64_t sets = capture.layout.frameSets ? capture.body.u64() : 1;
    for (std::uint64_t set = 0; set < sets; ++set) readFrameSet(capture, set == 0);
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
    if (!capture.layout.appInfo) return;
    capture.body.list([&] {
        capture.addProperty("Program says", std::string(capture.trace.strings[capture.readStringReference()]));
    });
}

void readFrameImages(Capture& capture) {
    Body& body = capture.body;
    if (!capture.layout.frameImages) return;
    if (capture.layout.imageDictionary) body.skip(body.u32());  // a dictionary that only Tracy's own recompression uses
    body.list([&] {
        const FrameImages::Shape shape{body.u16(), body.u16(), body.u8() != 0};
        if (!shape.isPossible()) Body::damaged("a size is impossible");
        const std::string blocks = body.bytes(shape.bytes());
        if (!capture.layout.etcImages) capture.trace.frameImages.add(shape, blocks);
        else capture.trace.problems.report(problem::kUnsupported, body.offset(), kEarlyImages);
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
        // A file that is cut off before its first frame has not said where its times count from.
        const Nanos time =
            capture.layout.timesFromStart ? crash.time : std::clamp<Nanos>(crash.time, 0, capture.lastTime);
        trace.tables[kCrashes].push({time, capture.threadOf(crash.tid), capture.stringAt(crash.reason), crash.stack});
        capture.builder.cover(time, time);
    }
}

}  // namespace zs::tracy
