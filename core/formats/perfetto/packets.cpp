#include "core/formats/perfetto/packets.h"

#include "core/base/error.h"
#include "core/formats/perfetto/advice.h"
#include "core/formats/perfetto/description.h"
#include "core/formats/perfetto/other_kernels.h"
#include "core/formats/perfetto/probes.h"

namespace zs::perfetto {

void Packets::read(const Packet& packet) {
    constexpr std::size_t kMostHeld = std::size_t{64} << 20;
    if (heldBytes_ > kMostHeld) {
        holds_ = false;
        release(true);
    }
    areAllEmpty_ = areAllEmpty_.value_or(true) && packet.bytes.empty();
    take(packet, false);
}

void Packets::take(const Packet& packet, bool isEntered) {
    context_.offset = packet.offset;
    if (packet.isDamaged) return context_.report(problem::kMalformedRecord, "a damaged packet");
    try {
        if (!chooseSequence(packet)) return;
        const Writer writer(packet.machine, packet.sequence);
        const auto hold = [&](Held& held) {
            held.packets.emplace_back(packet.bytes, packet.offset);
            heldBytes_ += packet.bytes.size() + sizeof held.packets.back();
        };
        const std::string_view snapshot = packet.bytesOf(pb::Packet::ClockSnapshot);
        if (!snapshot.empty() && !held_.empty()) {
            context_.clocks->addSnapshot(snapshot, packet.sequence);
            release(false);
            context_.offset = packet.offset;
            chooseSequence(packet);
        }
        if (const auto held = held_.find(writer); held != held_.end()) return hold(held->second);
        if (!isEntered && !enter(packet)) return;

        context_.time.reset();
        if (!snapshot.empty()) {
            context_.clocks->addSnapshot(snapshot, packet.sequence);
            keepClockReadings(context_, snapshot, snapshots_++);
        } else if (packet.hasTimestamp && packet.hasData) {
            const std::uint32_t clock = packet.hasClock ? packet.clock : context_.sequence->clock;
            if (holds_ && clock != 0 && !context_.clocks->isLinked(clock, packet.sequence))
                return hold(held_[writer] = {clock});
            if (const std::optional<Nanos> time = context_.convert(clock, packet.timestamp))
                context_.latestTime = std::max(context_.latestTime, context_.time.emplace(*time));
        }
        for (const Field& message : packet.messages()) {
            if (message.id == pb::Packet::TrackEvent) trackEvents_.read(message.bytes);
            else if (Packet::isData(message.id)) readData(message);
        }
        sawPacket_ = sawPacket_ || (packet.looksGenuine && (packet.hasData || !snapshot.empty() || packet.startsAnew));
    } catch (const protozero::exception&) {
        context_.report(problem::kMalformedRecord, "a damaged packet");
    }
}

void Packets::release(bool all) {
    // Taken out first, since a held snapshot calls this again.
    std::vector<Held> due;
    for (auto entry = held_.begin(); entry != held_.end();) {
        const auto [machine, sequence] = entry->first;
        const bool isDue = all || context_.clocksOfMachine[machine].isLinked(entry->second.clock, sequence);
        if (isDue) due.push_back(std::move(entry->second));
        entry = isDue ? held_.erase(entry) : std::next(entry);
    }
    // They have had their wait.
    const bool holds = std::exchange(holds_, false);
    for (const Held& held : due) {
        for (const auto& entry : held.packets) {
            heldBytes_ -= entry.first.size() + sizeof entry;
            std::vector<Field> room;
            Packet packet{entry.first, entry.second};
            packet.parse(room);
            take(packet, &entry == held.packets.data());
        }
    }
    holds_ = holds;
}

bool Packets::chooseSequence(const Packet& packet) {
    context_.writerPid = packet.writerPid;
    if (context_.sequence != nullptr && context_.sequenceId == packet.sequence && context_.machine == packet.machine)
        return true;
    if (context_.sequence == nullptr) context_.recording.setFirstMachine(packet.machine);
    if (packet.machine != context_.machine) {
        if (!context_.recording.setMachine(packet.machine)) {
            context_.report(problem::kUnsupported, "the packets of more than 15 machines");
            return false;
        }
        context_.machine = packet.machine;
        if (packet.machine != 0) context_.addMetadata("machine_raw_id", {.id = 1, .number = packet.machine});
        context_.clocks = &context_.clocksOfMachine[packet.machine];
    }
    const Writer writer(packet.machine, packet.sequence);
    auto& [recentWriter, recent] = recent_[packet.sequence % recent_.size()];
    if (recent == nullptr || recentWriter != writer) recent = &sequences_[writer];
    recentWriter = writer;
    context_.sequence = recent;
    context_.sequenceId = packet.sequence;
    return true;
}

bool Packets::enter(const Packet& packet) {
    Sequence& sequence = *context_.sequence;
    // A sequence's first packet has this flag whether or not anything came before it.
    if (std::exchange(sequence.hasBegun, true) && packet.followsLoss) {
        context_.report(problem::kLostEvents, "packets of one writer");
        sequence.isWhole = sequence.hasBase = false;
    }
    if (packet.startsAnew) sequence = {.hasBegun = true, .isWhole = true, .thread = sequence.thread};
    if (packet.needsState && !sequence.isWhole) {
        sawPacket_ = sawPacket_ || packet.looksGenuine;
        context_.report(kMissingState, "they were skipped");
        return false;
    }
    if (const Field* const defaults = packet.find(pb::Packet::TracePacketDefaults)) readDefaults(defaults->bytes);
    if (const Field* const interned = packet.find(pb::Packet::InternedData)) context_.addInterned(interned->bytes);
    return true;
}

void Packets::readDefaults(std::string_view defaults) {
    Sequence& sequence = *context_.sequence;
    sequence.clock = 0;
    sequence.sampleWeight = 0;
    sequence.sampleSet = SampleSet::running();
    sequence.stackSampleDefaults.clear();
    sequence.track.reset();
    sequence.extraCounters.clear();
    sequence.extraRealCounters.clear();
    forEachField(defaults, [&](const Field& field) {
        if (field.id == pb::PacketDefaults::TimestampClockId) sequence.clock = static_cast<std::uint32_t>(field.number);
        if (field.id == pb::PacketDefaults::PerfSampleDefaults) samples_.readDefaults(field.bytes);
        if (field.id == pb::PacketDefaults::StackSampleDefaults) sequence.stackSampleDefaults = field.bytes;
        if (field.id != pb::PacketDefaults::TrackEventDefaults) return;
        forEachField(field.bytes, [&](const Field& entry) {
            if (entry.id == pb::TrackEventDefaults::TrackUuid) sequence.track = entry.number;
            if (entry.id != pb::TrackEventDefaults::ExtraCounterTrackUuids &&
                entry.id != pb::TrackEventDefaults::ExtraDoubleCounterTrackUuids)
                return;
            forEachVarint(entry, [&](std::uint64_t uuid) {
                (entry.id == pb::TrackEventDefaults::ExtraCounterTrackUuids ? sequence.extraCounters
                                                                            : sequence.extraRealCounters)
                    .push_back(uuid);
            });
        });
    });
}

void Packets::readData(const Field& data) {
    const bool isRead = readDescription(context_, data) || readings_.read(data) || readOtherKernel(context_, data);
    switch (data.id) {
        case pb::Packet::FtraceEvents: return ftrace_.readBundle(data.bytes);
        case pb::Packet::ProcessTree: return readProcessTree(context_, data.bytes);
        case pb::Packet::ProcessStats: return readProcessStats(context_, data.bytes);
        case pb::Packet::GpuCounterEvent: return gpu_.readCounters(data.bytes);
        case pb::Packet::GpuRenderStageEvent: return gpu_.readRenderStage(data.bytes);
        case pb::Packet::GpuLog: return gpu_.readLog(data.bytes);
        case pb::Packet::FtraceStats: return ftrace_.readStats(data.bytes);
        case pb::Packet::AndroidLog: return readAndroidLog(context_, data.bytes);
        case pb::Packet::ProcessDescriptor: return tracks_.describeLegacyProcess(data.bytes);
        case pb::Packet::ThreadDescriptor: return tracks_.describeLegacyThread(data.bytes);
        case pb::Packet::SystemInfo:
            return ftrace_.setKernel(fieldOf<pb::Utsname::Release>(fieldOf<1>(data.bytes).bytes).bytes);
        case pb::Packet::TrackDescriptor: return tracks_.describe(data.bytes);
        case pb::Packet::PerfSample: return samples_.read(data.bytes);
        case pb::Packet::StackSample: return samples_.readStackSample(data.bytes);
        case pb::Packet::ProfilePacket: return samples_.readHeap(data.bytes);
        case pb::Packet::StreamingProfilePacket: return samples_.readStream(data.bytes);
        case pb::Packet::ServiceEvent:
            if (const bool started = fieldOf<pb::ServiceEvent::TracingStarted>(data.bytes).number != 0;
                started && context_.time)
                ftrace_.startedAt(*context_.time);
            return;
        case pb::Packet::RemoteClockSync:
            return context_.machine == 0 ? void() : context_.clocks->synchronize(data.bytes);
        case pb::Packet::ExtensionDescriptor: return context_.addExtensions(data.bytes);
        case pb::Packet::TraceConfig: config_ = data.bytes; return;
        case pb::Packet::FrameTimelineEvent:
            return frames_.read(data.bytes);
            // These describe the recording, and hold no event that a user could miss.
        case pb::Packet::SynchronizationMarker:
        case pb::Packet::ChromeMetadata:
        case pb::Packet::UiState:
        case pb::Packet::TrackEventRangeOfInterest:
        case pb::Packet::TraceProvenance: return;
        default: return isRead ? void() : context_.ignore(FieldOwner::Packet, data.id);
    }
}

void Packets::finish(const std::stop_token& stop) {
    release(true);
    context_.reportIgnored();
    ftrace_.finish();
    advise(context_, config_);
    for (const auto& entry : context_.lastMetadata) context_.trace.tables[kMetadata].push(entry.second);
    gpu_.finish();
    tracks_.beforeReplay();
    context_.recording.replay(stop);
    tracks_.afterReplay();
    samples_.finish(tracks_);
    trackEvents_.finish();
    frames_.finish();
    if (const TimeRange bounds = context_.builder.bounds();
        !sawPacket_ && areAllEmpty_ != true && bounds.start > bounds.end)
        throw Error(
            "it starts as protobuf, but holds no whole packet of a Perfetto trace, and is no pprof or XPlane file");
}

}  // namespace zs::perfetto
