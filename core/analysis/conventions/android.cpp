// Android's frames, the start-ups of its apps, binder calls and Java's monitors.
#include "core/analysis/conventions/producers.h"
#include "core/analysis/find.h"
#include "core/analysis/frames.h"
#include "core/analysis/scan.h"
#include "core/base/numbers.h"
#include "core/model/labels.h"

namespace zs::conventions {
namespace {

constexpr std::string_view kDoFrame = "Choreographer#doFrame";

std::string lastWordOf(std::string_view name) { return std::string(name.substr(name.rfind(' ') + 1)); }

TrackId mainThreadOf(const Trace& trace, ProcessId process) {
    const auto found = std::ranges::find_if(trace.tracks, [&](const Track& track) {
        return track.kind == TrackKind::Thread && track.process == process && track.tid == trace.process(process).pid;
    });
    return found == trace.tracks.end() ? TrackId::None : static_cast<TrackId>(found - trace.tracks.begin());
}

/// The zones that make one process's frames, in time order.
struct App {
    std::vector<ZoneId> ticks;  ///< On the thread that lays the frame out.
    std::vector<ZoneId> draws;  ///< On the render thread.
    std::vector<ZoneId> expected;
    std::vector<ZoneId> actual;
};

std::map<ProcessId, App> appsOf(const Trace& trace, const std::stop_token& stop) {
    std::map<ProcessId, App> apps;
    const auto isTick = [](std::string_view name) {
        return name.starts_with(kDoFrame) && name.find("resynced") == std::string_view::npos;
    };
    for (const ZoneId zone : zonesNamed(trace, isTick, stop)) apps[processOf(trace, zone)].ticks.push_back(zone);
    const auto isDraw = [](std::string_view name) { return name == "DrawFrame" || name.starts_with("DrawFrames "); };
    for (const ZoneId zone : zonesNamed(trace, isDraw, stop)) apps[processOf(trace, zone)].draws.push_back(zone);
    std::vector<BlockRun> runs = allBlocks(trace);
    std::erase_if(runs,
                  [&](const BlockRun& run) { return !trace.track(trace.lane(run.lane).track()).isFrameTimeline(); });
    scanZones(trace, runs, kAllTime, stop, [&](ZoneId zone, const ZoneBlock& zones, ZoneIndex i) {
        const Track& track = trace.track(trace.trackOf(zone));
        App& app = apps[track.process];
        if (!zones.unfinished(i)) (track.kind == TrackKind::ActualFrames ? app.actual : app.expected).push_back(zone);
    });
    return apps;
}

/// A frame's zones are named by its vsync id, and it has one on the timeline for each layer that it drew.
std::vector<FrameFacts> framesFromTimeline(const Trace& trace, ProcessId process, const App& app) {
    const auto idOf = [&](ZoneId id) {
        const Zone zone = trace.zone(id);
        return lastWordOf(zoneLabel(trace, zone.facts.site, zone.facts.note));
    };
    const std::optional<StringId> typeKey = findArgKey(trace, "Jank type");
    const std::optional<StringId> tagKey = findArgKey(trace, "Jank tag");
    const TrackId main = mainThreadOf(trace, process);
    std::map<std::string, FrameFacts> frames;
    for (const ZoneId zone : app.actual) {
        const TimeRange time = trace.zone(zone).range();
        FrameFacts& frame =
            frames.try_emplace(idOf(zone), FrameFacts{.time = time, .isLate = false, .thread = main}).first->second;
        frame.time = {std::min(frame.time.start, time.start), std::max(frame.time.end, time.end)};
        const std::string type = argText(trace, zone, typeKey);
        if (type != "None" && frame.isLate == false) frame.verdict = type;
        if (argText(trace, zone, tagKey) == "Self Jank") frame.isLate = true;
    }
    const auto amend = [&](const std::vector<ZoneId>& zones, auto change) {
        for (const ZoneId zone : zones) {
            if (const auto found = frames.find(idOf(zone)); found != frames.end()) change(found->second, zone);
        }
    };
    amend(app.expected, [&](FrameFacts& frame, ZoneId zone) { frame.deadline = trace.zone(zone).duration; });
    amend(app.ticks, [&](FrameFacts& frame, ZoneId zone) { frame.thread = trace.trackOf(zone); });
    amend(app.draws, [&](FrameFacts& frame, ZoneId zone) {
        if (frame.secondThread != TrackId::None || !frame.time.contains(trace.zone(zone).start)) return;
        frame.secondThread = trace.trackOf(zone);
        frame.handedOver = trace.zone(zone).start;
    });
    std::vector<FrameFacts> list;
    list.reserve(frames.size());
    for (auto& entry : frames) list.push_back(std::move(entry.second));
    return list;
}

/// From each tick to the end of the drawing that it started. The deadline is the usual time between ticks in a burst.
std::vector<FrameFacts> framesFromTicks(const Trace& trace, const App& app) {
    std::vector<FrameFacts> frames;
    std::vector<Nanos> periods;
    auto draw = app.draws.begin();
    for (const ZoneId tick : app.ticks) {
        const TimeRange time = trace.zone(tick).range();
        if (!frames.empty()) periods.push_back(time.start - frames.back().time.start);
        FrameFacts& frame = frames.emplace_back(FrameFacts{.time = time, .thread = trace.trackOf(tick)});
        while (draw != app.draws.end() && trace.zone(*draw).start < time.start) ++draw;
        if (draw == app.draws.end() || trace.zone(*draw).start > time.end) continue;
        frame.secondThread = trace.trackOf(*draw);
        frame.handedOver = trace.zone(*draw).start;
        frame.time.end = std::max(time.end, trace.zone(*draw).end());
    }
    constexpr TimeRange kDisplayPeriods{4'000'000, 34'000'000};
    std::erase_if(periods, [&](Nanos period) { return !kDisplayPeriods.contains(period); });
    const Nanos deadline = periods.size() < 4 ? 0 : Distribution(periods).median();
    for (FrameFacts& frame : frames) frame.deadline = deadline;
    return frames;
}

void addFrames(const Trace& trace, Conventions& out, const std::stop_token& stop) {
    std::multimap<std::tuple<bool, Nanos, Nanos>, std::shared_ptr<const FrameSet>, std::greater<>> sets;
    for (const auto& [process, app] : appsOf(trace, stop)) {
        std::vector<FrameFacts> frames =
            app.actual.empty() ? framesFromTicks(trace, app) : framesFromTimeline(trace, process, app);
        if (frames.empty()) continue;
        Nanos late = 0;
        Nanos longest = 0;
        for (const FrameFacts& frame : frames) {
            longest = std::max(longest, frame.time.length());
            if (frame.isLate.value_or(frame.deadline > 0))
                late = addDurations(late, std::max<Nanos>(frame.time.length() - frame.deadline, 0));
        }
        const bool hasZones = frames[0].thread != TrackId::None && trace.track(frames[0].thread).zoneCount > 0;
        const std::tuple rank(hasZones, late, longest);
        sets.emplace(rank, frameSetOf(processName(trace, process), std::move(frames)));
    }
    for (const auto& entry : sets) out.frames.push_back(entry.second);
}

/// The system server spans a launch with `launching: PACKAGE`, or since Android 13 also with `launchingActivity#N`,
/// after which a zone says `launchingActivity#N:completed:PACKAGE`.
void addStartups(const Trace& trace, Conventions& out, const std::stop_token& stop) {
    const std::vector<ZoneId> launches =
        zonesNamed(trace, [](std::string_view name) { return name.starts_with("launching"); }, stop);
    if (launches.empty()) return;
    const std::vector<ZoneId> stages = zonesNamed(
        trace,
        [](std::string_view name) {
            return name == "bindApplication" || name == "activityStart" || name == "activityResume" ||
                   name == "activityRestart";
        },
        stop);
    const auto add = [&](ZoneId launch, std::string_view package) {
        const TimeRange time = trace.zone(launch).range();
        const auto isSame = [&](const Startup& known) {
            return known.app == package && trace.zone(known.zone).range().cutTo(time).length() > 0;
        };
        if (std::ranges::any_of(out.startups, isSame)) return;
        const auto startOf = [&](ZoneId zone) { return trace.zone(zone).start; };
        for (auto stage = std::ranges::lower_bound(stages, time.start, {}, startOf);
             stage != stages.end() && startOf(*stage) <= time.end; ++stage) {
            // The kernel keeps only the last 15 letters of a name, and a recorder may not have asked for any.
            const std::string_view name = trace.strings[trace.process(processOf(trace, *stage)).name];
            if (!package.ends_with(name) && !name.starts_with(std::string(package) + ":")) continue;
            out.startups.push_back({launch, trace.trackOf(*stage), std::string(package)});
            return;
        }
    };
    std::map<std::string_view, ZoneId> numbered;
    for (const ZoneId zone : launches) {
        if (const std::string_view name = trace.nameOf(zone); name.starts_with("launching: "))
            add(zone, lastWordOf(name));
        else numbered.emplace(name, zone);
    }
    for (const auto& [name, zone] : numbered) {
        const auto span = numbered.find(name.substr(0, name.find(":completed")));
        if (span != numbered.end() && span->first != name) add(span->second, name.substr(name.rfind(':') + 1));
    }
}

void addWaits(const Trace& trace, Conventions& out, const std::stop_token& stop) {
    for (const ZoneId call :
         zonesNamed(trace, [](std::string_view name) { return name == "binder transaction"; }, stop)) {
        for (const Flow& flow : trace.flows.leaving(call, 1)) {
            if (flow.to.isInstant()) continue;
            const TimeRange reply = trace.zone(flow.to.zone()).range().cutTo(trace.zone(call).range());
            // What the caller does in between is a call back to it.
            if (const ZoneRun inside = trace.childrenOf(call); inside.first == inside.last)
                out.waits.push_back({trace.trackOf(call), reply, trace.trackOf(flow.to), reply.start});
        }
    }
    constexpr std::string_view kOwner = "(owner tid: ";
    const auto isContention = [&](std::string_view name) {
        return name.starts_with("Lock contention on") && name.find(kOwner) != std::string_view::npos;
    };
    const std::vector<ZoneId> contentions = zonesNamed(trace, isContention, stop);
    std::map<std::pair<ProcessId, std::int64_t>, TrackId> threads;
    for (std::uint32_t id = 0; id < trace.tracks.size() && !contentions.empty(); ++id) {
        if (const Track& track = trace.tracks[id]; track.kind == TrackKind::Thread)
            threads[{track.process, track.tid.number}] = TrackId{id};
    }
    for (const ZoneId zone : contentions) {
        const std::string_view tid = trace.nameOf(zone).substr(trace.nameOf(zone).find(kOwner) + kOwner.size());
        const auto owner =
            threads.find({processOf(trace, zone), parseWhole<std::int64_t>(tid.substr(0, tid.find(')'))).value_or(-1)});
        const TimeRange time = trace.zone(zone).range();
        if (owner != threads.end()) out.waits.push_back({trace.trackOf(zone), time, owner->second, time.start, true});
    }
}

}  // namespace

void addAndroid(const Trace& trace, Conventions& out, const std::stop_token& stop) {
    addFrames(trace, out, stop);
    addStartups(trace, out, stop);
    addWaits(trace, out, stop);
}

}  // namespace zs::conventions
