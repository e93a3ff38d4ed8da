// The parts that hold zones, messages and samples.
#include <algorithm>

#include "core/builder/ordered_track.h"
#include "core/formats/tracy/sections.h"

namespace zs::tracy {
namespace {

SiteId readZoneLabel(Capture& capture) {
    const StringId name = capture.readPooledString();
    return name == StringId::Empty ? SiteId::None : capture.builder.site(Site{.name = name, .kind = SiteKind::Label});
}

void readZoneExtras(Capture& capture) {
    Body& body = capture.body;
    body.list([&] {
        ZoneNote note;
        note.stack = capture.readStack();
        note.text = capture.readPooledString();
        note.label = readZoneLabel(capture);
        if (const std::uint32_t color = capture.layout.zoneColor ? body.u24() : 0; color != 0)
            note.color = Capture::colorOf(color);
        capture.notes.push_back(capture.builder.note(note));
    });
}

void skipZoneTotals(Capture& capture) {
    capture.body.skip((capture.layout.zoneTotal ? 8 : 0) + (capture.layout.parentTotal ? 8 : 0));
}

/// Reads a tree that is written depth first: `begin()` reads a node's head and returns how many children follow,
/// and `end()` reads its tail. The depth has no bound, so this does not recurse.
template <class Begin, class End>
void readTree(std::uint64_t roots, Begin begin, End end) {
    std::vector<std::uint64_t> siblingsLeft;
    for (std::uint64_t left = roots; left > 0 || !siblingsLeft.empty();) {
        if (left > 0) {
            siblingsLeft.push_back(left - 1);
            left = begin();
        } else {
            end();
            left = siblingsLeft.back();
            siblingsLeft.pop_back();
        }
    }
}

#pragma pack(push, 1)
/// Read in one piece, since there may be billions.
struct ZoneHead {
    std::int16_t site;
    std::uint64_t start;
    std::uint32_t extra;
    std::uint32_t children;
};
#pragma pack(pop)
static_assert(sizeof(ZoneHead) == 18);

void readZoneTree(Capture& capture, OrderedTrack& zones) {
    Body& body = capture.body;
    Nanos reference = 0;
    const auto begin = [&] {
        const auto head = body.read<ZoneHead>();
        const NoteId note =
            head.extra == 0 ? NoteId::None : Body::entry(capture.notes, head.extra, "a zone's details do not exist");
        zones.begin(Body::advance(reference, head.start), {.site = capture.cpuSite(head.site), .note = note});
        return head.children;
    };
    const auto end = [&] {
        if (body.delta(reference) == kNever) zones.abandon(body.offset());
        else zones.end(reference);
    };
    readTree(body.u32(), begin, end);
}

/// Before there were extras, each zone held its own details.
void readZoneTreeWithDetails(Capture& capture, OrderedTrack& zones) {
    Body& body = capture.body;
    const Layout& layout = capture.layout;
    Nanos reference = 0;
    std::vector<Nanos> earlyEnds;
    const auto begin = [&] {
        std::int32_t site = layout.shortSites ? capture.readSiteId() : 0;
        const Nanos start = capture.readTime(reference);
        if (!layout.timeDeltas) earlyEnds.push_back(capture.readTime(reference));
        if (!layout.shortSites) site = capture.readSiteId();
        if (layout.zoneCpus) body.u16();
        ZoneNote note;
        note.text = capture.readPooledString();
        if (layout.callStacks) note.stack = capture.readStack();
        if (layout.zoneNames) note.label = readZoneLabel(capture);
        const bool isPlain = note.text == StringId::Empty && note.stack == StackId::None && note.label == SiteId::None;
        zones.begin(start,
                    {.site = capture.cpuSite(site), .note = isPlain ? NoteId::None : capture.builder.note(note)});
        return body.u64();
    };
    const auto end = [&] {
        const Nanos time = layout.timeDeltas ? capture.readTime(reference) : earlyEnds.back();
        if (!layout.timeDeltas) earlyEnds.pop_back();
        if (time == kNever) zones.abandon(body.offset());
        else zones.end(time);
    };
    readTree(body.u64(), begin, end);
}

void readZones(Capture& capture, TrackId thread) {
    OrderedTrack zones(capture.builder, thread, capture.lastTime);
    try {
        if (capture.layout.zoneExtras) readZoneTree(capture, zones);
        else readZoneTreeWithDetails(capture, zones);
    } catch (const Stopped&) {
        zones.finish(capture.body.offset());
        throw;
    }
    zones.finish(capture.body.offset());
}

BigVector<Sample> readSamples(Capture& capture, bool areStored) {
    BigVector<Sample> samples;
    Nanos reference = 0;
    if (areStored) capture.body.list([&] { samples.push_back({capture.body.delta(reference), capture.readStack()}); });
    return samples;
}

/// `all` has the stacks that were taken at context switches too. Both are in any order.
void addSamples(Assembly& assembly, TrackId thread, BigVector<Sample> all, BigVector<Sample> waitStacks) {
    for (BigVector<Sample>* samples : {&waitStacks, &all}) {
        const std::size_t timeless = std::erase_if(*samples, [](const Sample& sample) { return sample.time <= 0; });
        if (samples == &all) assembly.trace.problems.report(kTimeless, std::nullopt, kStackSamples, timeless);
        stableSortBy(*samples, &Sample::time);
    }
    BigVector<Sample> running;
    std::ranges::set_difference(all, waitStacks, std::back_inserter(running), {}, &Sample::time, &Sample::time);
    const auto add = [&](const BigVector<Sample>& samples, const SampleSet& set, std::int64_t weight) {
        if (samples.empty()) return;
        SampleList& list = assembly.trace.tracks[raw(thread)].listFor(assembly.builder.sampleSet(set));
        for (const Sample& sample : samples) list.samples.push({sample.time, sample.stack, weight});
    };
    add(running, SampleSet::running(), std::max<Nanos>(assembly.program.samplingPeriod, 0));
    add(waitStacks, SampleSet::waits(), 1);
}

void readThread(Capture& capture) {
    Body& body = capture.body;
    const TrackId id = capture.threadOf(body.u64());
    body.skip(capture.layout.kernelSampleCount ? 16 : 8);  // counts of zones and of kernel samples
    Track& thread = capture.trace.tracks[raw(id)];
    thread.isFiber = capture.layout.fibers && body.u8() != 0;
    if (capture.layout.threadGroupHint) thread.sortIndex = body.read<std::int32_t>();
    readZones(capture, id);
    body.list([&] {
        const auto message = capture.pending.messagesByHandle.find(body.u64());
        if (message != capture.pending.messagesByHandle.end()) capture.pending.messages[message->second].thread = id;
    });

    // The stacks taken at context switches are listed once by themselves, and again among all samples.
    BigVector<Sample> waitStacks = readSamples(capture, capture.layout.waitStacks);
    BigVector<Sample> all = readSamples(capture, capture.layout.samples);
    if (!thread.samples.empty()) Body::damaged("a thread is listed twice");
    addSamples(capture, id, std::move(all), std::move(waitStacks));
}

void readGpuZones(Capture& capture, TrackId track, TrackId contextThread) {
    Body& body = capture.body;
    const Layout& layout = capture.layout;
    std::vector<GpuRecord> open;
    Nanos cpuReference = 0;
    Nanos gpuReference = 0;
    const auto begin = [&] {
        GpuRecord& zone = open.emplace_back();
        zone.issued = {capture.readTime(cpuReference), layout.timeDeltas ? kNever : capture.readTime(cpuReference)};
        zone.ran = {capture.readTime(gpuReference), layout.timeDeltas ? kNever : capture.readTime(gpuReference)};
        zone.site = capture.siteOf(capture.readSiteId(), SiteKind::Gpu);
        if (layout.callStacks) {
            zone.stack = capture.readStack();
            zone.thread = capture.readLocalThread();
        }
        if (zone.thread == TrackId::None) zone.thread = contextThread;
        return body.u64();
    };
    const auto end = [&] {
        if (layout.timeDeltas) {
            open.back().issued.end = capture.readTime(cpuReference);
            open.back().ran.end = capture.readTime(gpuReference);
        }
        if (layout.gpuNotes) body.u16();
        if (const std::optional<Zone> zone = gpuZoneOf(capture.trace, open.back(), capture.lastTime, body.offset()))
            capture.builder.stage(track,
                                  {.kind = zone->unfinished ? StagedEvent::Kind::Unfinished : StagedEvent::Kind::Whole,
                                   .time = zone->start,
                                   .duration = zone->unfinished ? 0 : zone->duration,
                                   .facts = zone->facts});
        open.pop_back();
    };
    readTree(body.u64(), begin, end);
}

void readGpuContext(Capture& capture) {
    Body& body = capture.body;
    const Layout& layout = capture.layout;
    const std::uint64_t tid = body.u64();
    const TrackId contextThread = capture.knownThread(tid);
    body.skip(1 + 8 +
              (layout.gpuPeriod ? 4 : 0));  // calibration, zone count and period; the times are already the CPU's
    const std::uint8_t api = layout.gpuApi ? body.u8() : earlyGpuApi(tid);
    const StringId name = layout.gpuName ? capture.readPooledString() : StringId::Empty;
    if (layout.gpuWrap) body.u64();
    if (layout.gpuNotes) body.skip(11, body.u64());

    const std::uint64_t lanes = layout.gpuLanes ? body.u64() : 1;
    for (std::uint64_t lane = 0; lane < lanes; ++lane) {
        const TrackId submitter = layout.gpuLanes ? capture.knownThread(body.u64()) : TrackId::None;
        readGpuZones(capture,
                     capture.builder.addTrack(TrackKind::Gpu, capture.process,
                                              gpuTitle(capture, name, api, lanes > 1 ? submitter : TrackId::None)),
                     submitter != TrackId::None ? submitter : contextThread);
    }
    if (!capture.layout.gpuNotes) return;
    const std::uint64_t offset = body.offset();
    const std::uint64_t notes = body.list([&] {
        body.u16();
        body.skip(16, body.u64());
    });
    capture.trace.problems.report(problem::kUnsupported, offset, kGpuNotes, notes);
}

}  // namespace

void readMessages(Capture& capture) {
    constexpr std::uint32_t kNoColor = 0xFFFFFFFF;
    Body& body = capture.body;
    Nanos reference = 0;
    body.list([&] {
        const std::uint64_t handle = body.u64();
        Message message{
            .time = capture.readTime(reference), .thread = TrackId::None, .text = capture.readStringReference()};
        if (capture.layout.paddedMessages) body.skip(7);
        if (const std::uint32_t color = capture.layout.messageColor ? body.u32() : kNoColor; color != kNoColor)
            message.color = Capture::colorOf(color);
        if (capture.layout.messageStack) message.stack = capture.readStack();
        if (capture.layout.messageSeverity) {
            message.fromProfiler = body.u8() != 0;
            message.severity = std::min(static_cast<Severity>(body.u8()), Severity::Fatal);
        }
        capture.pending.messagesByHandle[handle] = capture.pending.messages.size();
        capture.pending.messages.push_back(message);
    });
}

void readThreads(Capture& capture) {
    if (capture.layout.zoneExtras) readZoneExtras(capture);
    skipZoneTotals(capture);
    capture.body.list([&] { readThread(capture); });
}

void readGpuContexts(Capture& capture) {
    skipZoneTotals(capture);
    capture.body.list([&] { readGpuContext(capture); });
}

void finishMessages(Capture& capture) {
    for (Message& message : capture.pending.messages) {
        if (message.thread == TrackId::None)
            message.thread = capture.builder.thread(capture.process,
                                                    {.text = capture.builder.intern("Unknown thread"), .isText = true});
        capture.builder.addMessage(message);
    }
}

}  // namespace zs::tracy
