// What describes the whole program: its information, frames and sections.
#include <fmt/chrono.h>

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/builder/strips.h"
#include "core/formats/tracy/assembly/assembly.h"

namespace zs::tracy {
namespace {

std::string dateText(std::uint64_t unixSeconds) {
    constexpr std::uint64_t kYear10000 = 253'402'300'800;
    if (unixSeconds == 0 || unixSeconds >= kYear10000) return {};
    return fmt::format("{:%Y-%m-%d %H:%M:%S} UTC", fmt::gmtime(static_cast<std::time_t>(unixSeconds)));
}

/// The host is described in lines of `Name: value`.
void addHostProperties(Assembly& assembly, std::string_view lines) {
    while (!lines.empty()) {
        const std::string_view line = takeUntil(lines, '\n');
        const std::size_t colon = line.find(": ");
        if (colon == std::string_view::npos) assembly.addProperty("Host", std::string(line));
        else assembly.addProperty(std::string(line.substr(0, colon)), std::string(line.substr(colon + 2)));
    }
}

/// The main set opens with entries that the profiler made up: its own start-up, the time until the first mark
/// and, on demand, the time before the viewer connected.
void describeMainSet(Assembly& assembly, FrameSet& set) {
    set.openingTitles = {"Start-up"};
    set.firstWhole = assembly.program.onDemand && assembly.program.marksConnection ? 3 : 2;
    set.numberOfFirst = 0;
    if (!assembly.program.onDemand) return;
    set.openingTitles.emplace_back("Not recorded");
    set.numberOfFirst =
        assembly.program.frameOffset == 0 ? 0 : static_cast<std::int64_t>(assembly.program.frameOffset - 1);
    if (set.frames.size() > 2 && assembly.program.marksConnection)
        assembly.firstTime = std::min(set.frames.range(2).start, assembly.lastTime);
}

}  // namespace

void addProgram(Assembly& assembly, const Program& program) {
    assembly.program = program;
    assembly.process = assembly.builder.process({.number = static_cast<std::int64_t>(program.pid)});
    assembly.trace.processes[raw(assembly.process)].name = assembly.builder.intern(program.name);
    assembly.addProperty("Program", program.name);
    assembly.addProperty("Capture", program.captureName);
    assembly.addProperty("Started", dateText(program.started));
    assembly.addProperty("Built", dateText(program.built));
    if (program.onDemand) assembly.addProperty("Recorded", "on demand");
    if (program.resolution > 0) assembly.addProperty("Timer step", formatDuration(program.resolution));
    if (program.samplingPeriod > 0) assembly.addProperty("Sampled every", formatDuration(program.samplingPeriod));
    addHostProperties(assembly, program.host);
}

void addFrame(StripWriter& frames, const FrameRecord& record) {
    if (record.end == kNever) frames.appendOpen(record.start, record.image);
    else frames.append({record.start, record.end}, record.image);
}

FrameSet& addFrameSet(Assembly& assembly, StripWriter& frames, bool continuous, bool isMain) {
    FrameSet& set = assembly.trace.frameSets.emplace_back(FrameSet{.continuous = continuous});
    set.endOfWhole = frames.size();
    frames.closeOpen(assembly.lastTime);
    set.frames = frames.finish();
    if (isMain) describeMainSet(assembly, set);
    return set;
}

std::string vsyncName(std::uint32_t display) { return fmt::format("Vsync {}", display); }

void addSection(Assembly& assembly, TrackId track, StringId category, TimeRange time, StringId text) {
    TraceBuilder& builder = assembly.builder;
    assembly.trace.tracks[raw(track)].name = category != StringId::Empty ? category : builder.intern("Sections");
    const bool isOpen = time.end < 0;
    builder.stage(track, {.kind = isOpen ? StagedEvent::Kind::Unfinished : StagedEvent::Kind::Whole,
                          .time = time.start,
                          .duration = isOpen ? 0 : std::max<Nanos>(time.length(), 0),
                          .facts = {.site = builder.site(Site{.name = text, .kind = SiteKind::Section})}});
}

}  // namespace zs::tracy
