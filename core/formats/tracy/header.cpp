// The parts that describe the whole program: its information, crash, frames and sections.
#include <fmt/chrono.h>

#include <map>

#include "core/base/units.h"
#include "core/build/strips.h"
#include "core/formats/tracy/sections.h"

namespace zs::tracy {
namespace {

std::string dateText(std::uint64_t unixSeconds) {
    constexpr std::uint64_t kYear10000 = 253'402'300'800;
    if (unixSeconds == 0 || unixSeconds >= kYear10000) return {};
    return fmt::format("{:%Y-%m-%d %H:%M:%S} UTC", fmt::gmtime(static_cast<std::time_t>(unixSeconds)));
}

/// The host is described in lines of `Name: value`.
void addHostProperties(Capture& capture, std::string_view lines) {
    while (!lines.empty()) {
        const std::string_view line = lines.substr(0, lines.find('\n'));
        lines.remove_prefix(std::min(lines.size(), line.size() + 1));
        const std::size_t colon = line.find(": ");
        if (colon == std::string_view::npos) capture.addProperty("Host", std::string(line));
        else capture.addProperty(std::string(line.substr(0, colon)), std::string(line.substr(colon + 2)));
    }
}

void skipCpuTopology(Capture& capture) {
    Body& body = capture.body;
    const auto idAndList = [&](auto child) {
        body.u32();
        body.list(child);
    };
    const auto core = [&] { idAndList([&] { body.u32(); }); };
    body.list([&] { idAndList([&] { capture.layout.cpuDies ? idAndList(core) : core(); }); });
}

/// The main set opens with entries that the profiler made up: its own start-up, the time until the first mark
/// and, on demand, the time before the viewer connected.
void describeMainSet(Capture& capture, FrameSet& set) {
    set.openingTitles = {"Start-up"};
    set.firstWhole = capture.onDemand ? 3 : 2;
    set.numberOfFirst = 0;
    if (!capture.onDemand) return;
    set.openingTitles.emplace_back("Not recorded");
    set.numberOfFirst = capture.frameOffset == 0 ? 0 : static_cast<std::int64_t>(capture.frameOffset - 1);
    if (set.frames.size() > 2) capture.firstTime = std::min(set.frames.range(2).start, capture.lastTime);
}

void readFrameSet(Capture& capture) {
    Body& body = capture.body;
    const std::uint64_t name = body.u64();
    FrameSet set{.continuous = body.u8() != 0};
    StripWriter frames(capture.builder.blocks());
    Nanos reference = 0;
    body.list([&] {
        const Nanos start = body.delta(reference);
        const Nanos end = set.continuous ? kNever : body.delta(reference);
        const std::uint32_t image = body.u32() + 1;
        if (end == kNever) frames.appendOpen(start, image);
        else frames.append({start, end}, image);
    });
    set.endOfWhole = frames.size();
    frames.closeOpen(capture.lastTime);
    set.frames = frames.finish();
    if (set.frames.empty()) return;
    if (name == 0) describeMainSet(capture, set);
    capture.pending.frameSetNames.push_back(name);
    capture.trace.frameSets.push_back(std::move(set));
}

StringId pooledOrEmpty(const Capture& capture, std::uint32_t number) {
    return number == 0 || number > capture.pool.size() ? StringId::Empty : capture.pool[number - 1];
}

void addSections(Capture& capture) {
    std::map<std::uint16_t, TrackId> tracks;
    for (const auto& [category, time, text] : capture.pending.sections) {
        const auto [track, isNew] = tracks.try_emplace(category);
        if (isNew) {
            const StringId name = pooledOrEmpty(capture, capture.pending.sectionCategories[category]);
            track->second =
                capture.builder.addTrack(TrackKind::Sections, capture.process,
                                         name != StringId::Empty ? name : capture.builder.intern("Sections"));
        }
        const bool isOpen = time.end < 0;
        capture.builder.stage(track->second,
                              {.kind = isOpen ? StagedEvent::Kind::Unfinished : StagedEvent::Kind::Whole,
                               .time = time.start,
                               .duration = isOpen ? 0 : std::max<Nanos>(time.length(), 0),
                               .facts = {.site = capture.builder.site(
                                             Site{.name = pooledOrEmpty(capture, text), .kind = SiteKind::Section})}});
    }
}

}  // namespace

void readCaptureInfo(Capture& capture) {
    Body& body = capture.body;
    if (capture.layout.queueDelay) body.u64();
    const Nanos resolution = body.time();
    body.u64();  // the timer's multiplier, which the times already include
    capture.lastTime = std::max<Nanos>(body.time(), 0);
    capture.frameOffset = body.u64();
    capture.pid = body.u64();
    const Nanos period = capture.trace.info.samplingPeriod = std::max<Nanos>(body.time(), 0);
    body.skip(1 + 4 + 12);  // the CPU's architecture, id and vendor; the host's lines name them
    capture.onDemand = capture.layout.onDemandFlag ? body.u8() != 0 : capture.frameOffset != 0;
    const std::string name = capture.readText(body.u64());
    const std::string program = capture.readText(body.u64());
    const std::uint64_t started = body.u64();
    const std::uint64_t built = body.u64();

    capture.process = capture.builder.process({.number = static_cast<std::int64_t>(capture.pid)});
    capture.trace.processes[raw(capture.process)].name = capture.builder.intern(program);
    capture.addProperty("Program", program);
    capture.addProperty("Capture", name);
    capture.addProperty("Started", dateText(started));
    capture.addProperty("Built", dateText(built));
    if (capture.onDemand) capture.addProperty("Recorded", "on demand");
    if (resolution > 0) capture.addProperty("Timer step", formatDuration(resolution));
    if (period > 0) capture.addProperty("Sampled every", formatDuration(period));
    addHostProperties(capture, capture.readText(body.u64()));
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
    constexpr unsigned kLargestSide = 8192;
    Body& body = capture.body;
    body.skip(body.u32());  // a dictionary that only Tracy's own recompression uses
    body.list([&] {
        const FrameImages::Shape shape{body.u16(), body.u16(), body.u8() != 0};
        if (shape.width % 4 != 0 || shape.height % 4 != 0 || std::max(shape.width, shape.height) > kLargestSide)
            Body::damaged("a size is impossible");
        capture.trace.frameImages.add(shape, body.bytes(std::uint64_t{shape.width} * shape.height / 2));
    });
}

void finishHeader(Capture& capture) {
    Trace& trace = capture.trace;
    capture.builder.cover(capture.firstTime, capture.lastTime);
    for (std::size_t index = 0; index < trace.frameSets.size(); ++index) {
        const std::uint64_t name = capture.pending.frameSetNames[index];
        const bool isVsync = name >> 63 != 0;
        trace.frameSets[index].name =
            isVsync ? fmt::format("Vsync {}", name & UINT32_MAX) : std::string(trace.strings[capture.stringAt(name)]);
    }
    addSections(capture);
    if (const auto& crash = capture.pending.crash; crash.tid != 0) {
        trace.info.crash = {crash.time, capture.threadOf(crash.tid), capture.stringAt(crash.reason), crash.stack};
        capture.builder.cover(crash.time, crash.time);
    }
}

}  // namespace zs::tracy
