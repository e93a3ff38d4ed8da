// The parts that hold zones, messages and samples.
#include <algorithm>

#include "core/build/ordered_track.h"
#include "core/formats/tracy/sections.h"

namespace zs::tracy {
namespace {

void readZoneExtras(Capture& capture) {
    Body& body = capture.body;
    body.list([&] {
        ZoneNote note;
        note.stack = capture.readStack();
        note.text = capture.readPooledString();
        if (const StringId label = capture.readPooledString(); label != StringId::Empty)
            note.label = capture.builder.site(Site{.name = label, .kind = SiteKind::Label});
        if (const std::uint32_t color = body.u24(); color != 0) note.color = Capture::colorOf(color);
        capture.notes.push_back(capture.builder.note(note));
    });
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

/// Read in one piece, since there may be billions.
struct [[gnu::packed]] ZoneHead {
    std::int16_t site;
    std::uint64_t start;
    std::uint32_t extra;
    std::uint32_t children;
};

void readZones(Capture& capture, TrackId thread) {
    Body& body = capture.body;
    OrderedTrack zones(capture.builder, thread, capture.lastTime);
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
    try {
        readTree(body.u32(), begin, end);
    } catch (const Stopped&) {
        zones.finish(body.offset());
        throw;
    }
    zones.finish(body.offset());
}

std::vector<Sample> readSamples(Capture& capture) {
    std::vector<Sample> samples;
    Nanos reference = 0;
    capture.body.list([&] { samples.push_back({capture.body.delta(reference), capture.readStack()}); });
    return samples;
}

void readThread(Capture& capture) {
    Body& body = capture.body;
    const TrackId id = capture.threadOf(body.u64());
    body.skip(16);  // counts of zones and of kernel samples
    Track& thread = capture.trace.tracks[raw(id)];
    thread.isFiber = body.u8() != 0;
    if (capture.layout.threadGroupHint) thread.sortIndex = body.read<std::int32_t>();
    readZones(capture, id);
    body.list([&] {
        const auto message = capture.pending.messagesByHandle.find(body.u64());
        if (message != capture.pending.messagesByHandle.end()) capture.pending.messages[message->second].thread = id;
    });

    // The stacks taken at context switches are listed once by themselves, and again among all samples.
    std::vector<Sample> waitStacks = readSamples(capture);
    std::vector<Sample> all = readSamples(capture);
    if (!thread.samples.empty() || !thread.waitStacks.empty()) Body::damaged("a thread is listed twice");
    addSamples(capture, id, std::move(all), std::move(waitStacks));
}

void readGpuZones(Capture& capture, TrackId track, TrackId contextThread) {
    Body& body = capture.body;
    std::vector<GpuRecord> open;
    Nanos cpuReference = 0;
    Nanos gpuReference = 0;
    const auto begin = [&] {
        GpuRecord& zone = open.emplace_back(GpuRecord{.issued = {body.delta(cpuReference), kNever},
                                                      .ran = {body.delta(gpuReference), kNever},
                                                      .site = capture.siteOf(body.read<std::int16_t>(), SiteKind::Gpu),
                                                      .stack = capture.readStack(),
                                                      .thread = capture.readLocalThread()});
        if (zone.thread == TrackId::None) zone.thread = contextThread;
        return body.u64();
    };
    const auto end = [&] {
        open.back().issued.end = body.delta(cpuReference);
        open.back().ran.end = body.delta(gpuReference);
        if (capture.layout.gpuNotes) body.u16();
        addGpuZone(capture, track, open.back(), body.offset());
        open.pop_back();
    };
    readTree(body.u64(), begin, end);
}

void readGpuContext(Capture& capture) {
    Body& body = capture.body;
    const TrackId contextThread = capture.knownThread(body.u64());
    body.skip(1 + 8 + 4);  // calibration, zone count and period; the times are already the CPU's
    const std::uint8_t api = body.u8();
    const StringId name = capture.readPooledString();
    body.u64();
    if (capture.layout.gpuNotes) body.skip(11, body.u64());

    const std::uint64_t lanes = body.u64();
    for (std::uint64_t lane = 0; lane < lanes; ++lane) {
        const TrackId submitter = capture.knownThread(body.u64());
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
        Message message{.time = body.delta(reference), .thread = TrackId::None, .text = capture.readStringReference()};
        if (const std::uint32_t color = body.u32(); color != kNoColor) message.color = Capture::colorOf(color);
        message.stack = capture.readStack();
        if (capture.layout.messageSeverity) {
            message.fromProfiler = body.u8() != 0;
            message.severity = std::min(static_cast<Severity>(body.u8()), Severity::Fatal);
        }
        capture.pending.messagesByHandle[handle] = capture.pending.messages.size();
        capture.pending.messages.push_back(message);
    });
}

void readThreads(Capture& capture) {
    readZoneExtras(capture);
    capture.body.skip(16);  // zone totals
    capture.body.list([&] { readThread(capture); });
}

void readGpuContexts(Capture& capture) {
    capture.body.skip(16);  // zone totals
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
