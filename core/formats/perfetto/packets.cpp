#include "core/formats/perfetto/packets.h"

#include "core/base/error.h"
#include "core/formats/perfetto/advice.h"
#include "core/formats/perfetto/description.h"
#include "core/formats/perfetto/other_kernels.h"
#include "core/formats/perfetto/probes.h"

namespace zs::perfetto {

struct Packets::Header {
    std::optional<std::uint64_t> timestamp;
    std::optional<std::uint32_t> clock;
    std::uint32_t sequence = 0;
    bool startsAnew = false;
    bool needsState = false;
    bool followsLoss = false;
    std::optional<std::string_view> defaults;
    std::string_view interned;
    std::string_view snapshot;
    std::string_view compressed;
    std::uint64_t machine = 0;
    std::int64_t writerPid = 0;
    bool looksGenuine = false;  ///< It has what other protobuf messages hardly have by chance.
};

Packets::Compressed Packets::read(std::string_view packet, std::uint64_t offset) {
    constexpr std::size_t kMostHeld = std::size_t{64} << 20;
    if (heldBytes_ > kMostHeld) {
        holds_ = false;
        release(true);
    }
    areAllEmpty_ = areAllEmpty_.value_or(true) && packet.empty();
    return take(packet, offset, false);
}

Packets::Header Packets::readHeader(std::string_view packet) {
    constexpr std::uint64_t kStateCleared = 1;
    constexpr std::uint64_t kNeedsState = 2;
    // Of the first fields, which most other messages have too, these hold numbers and the others hold messages.
    constexpr std::uint32_t kNumbers = 1U << 3 | 1U << pb::Packet::Timestamp |
                                       1U << pb::Packet::TrustedPacketSequenceId | 1U << pb::Packet::SequenceFlags;
    Header header;
    data_.clear();
    forEachField(packet, [&](const Field& field) {
        if (field.id <= pb::Packet::SequenceFlags && field.isBytes == ((kNumbers >> field.id & 1) != 0))
            throw protozero::unknown_pbf_wire_type_exception();
        header.looksGenuine =
            header.looksGenuine || field.id == pb::Packet::Timestamp ||
            field.id == pb::Packet::TrustedPacketSequenceId ||
            (field.isBytes && field.id >= pb::Packet::TraceConfig && field.id <= pb::Packet::ZstdCompressedPackets);
        switch (field.id) {
            case pb::Packet::ClockSnapshot: header.snapshot = field.bytes; break;
            case pb::Packet::Timestamp: header.timestamp = field.number; break;
            case pb::Packet::TrustedPacketSequenceId: header.sequence = static_cast<std::uint32_t>(field.number); break;
            case pb::Packet::InternedData: header.interned = field.bytes; break;
            case pb::Packet::SequenceFlags:
                header.startsAnew = header.startsAnew || (field.number & kStateCleared) != 0;
                header.needsState = (field.number & kNeedsState) != 0;
                break;
            case pb::Packet::IncrementalStateCleared: header.startsAnew = header.startsAnew || field.number != 0; break;
            case pb::Packet::PreviousPacketDropped: header.followsLoss = field.number != 0; break;
            case pb::Packet::CompressedPackets:
            case pb::Packet::ZstdCompressedPackets: header.compressed = field.bytes; break;
            case pb::Packet::TimestampClockId: header.clock = static_cast<std::uint32_t>(field.number); break;
            case pb::Packet::TracePacketDefaults: header.defaults = field.bytes; break;
            case pb::Packet::TrustedPid: header.writerPid = field.int32(); break;
            case pb::Packet::MachineId: header.machine = field.number; break;
            default:
                // The service reads the boot clock, whichever is the trace's own.
                if (field.id == pb::Packet::ServiceEvent && !header.clock) header.clock = Clocks::kBoottime;
                if (field.isBytes) data_.push_back(field);
        }
    });
    return header;
}

Packets::Compressed Packets::take(std::string_view packet, std::uint64_t offset, bool isEntered) {
    context_.offset = offset;
    Header header;
    try {
        header = readHeader(packet);
        if (!chooseSequence(header)) return {header.compressed};
        const Writer writer(header.machine, header.sequence);
        const auto hold = [&](Held& held) {
            held.packets.emplace_back(packet, offset);
            heldBytes_ += packet.size() + sizeof held.packets.back();
            return Compressed{header.compressed};
        };
        if (!header.snapshot.empty() && !held_.empty()) {
            context_.clocks->addSnapshot(header.snapshot, header.sequence);
            release(false);
            context_.offset = offset;
            header = readHeader(packet);
            chooseSequence(header);
        }
        if (const auto held = held_.find(writer); held != held_.end()) return hold(held->second);
        if (!isEntered && !enter(header)) return {header.compressed};

        context_.time.reset();
        if (!header.snapshot.empty()) {
            context_.clocks->addSnapshot(header.snapshot, header.sequence);
            keepClockReadings(context_, header.snapshot, snapshots_++);
        } else if (header.timestamp && !data_.empty()) {
            const std::uint32_t clock = header.clock.value_or(context_.sequence->clock);
            if (holds_ && clock != 0 && !context_.clocks->isLinked(clock, header.sequence))
                return hold(held_[writer] = {clock});
            context_.time = context_.convert(clock, *header.timestamp);
            context_.latestTime = std::max(context_.latestTime, context_.time.value_or(-kTimeLimit));
        }
        for (const Field& data : data_) readData(data);
        sawPacket_ =
            sawPacket_ || (header.looksGenuine && (!data_.empty() || !header.snapshot.empty() || header.startsAnew));
    } catch (const protozero::exception&) {
        context_.report(problem::kMalformedRecord, "a damaged packet");
    }
    return {header.compressed};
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
            take(entry.first, entry.second, &entry == held.packets.data());
        }
    }
    holds_ = holds;
}

bool Packets::chooseSequence(const Header& header) {
    context_.writerPid = header.writerPid;
    if (context_.sequence != nullptr && context_.sequenceId == header.sequence && context_.machine == header.machine)
        return true;
    if (context_.sequence == nullptr) context_.recording.setFirstMachine(header.machine);
    if (header.machine != context_.machine) {
        if (!context_.recording.setMachine(header.machine)) {
            context_.report(problem::kUnsupported, "the packets of more than 15 machines");
            return false;
        }
        context_.machine = header.machine;
        if (header.machine != 0) context_.addMetadata("machine_raw_id", {.id = 1, .number = header.machine});
        context_.clocks = &context_.clocksOfMachine[header.machine];
    }
    context_.sequence = &sequences_[{header.machine, header.sequence}];
    context_.sequenceId = header.sequence;
    return true;
}

bool Packets::enter(const Header& header) {
    Sequence& sequence = *context_.sequence;
    // A sequence's first packet has this flag whether or not anything came before it.
    if (std::exchange(sequence.hasBegun, true) && header.followsLoss) {
        context_.report(problem::kLostEvents, "packets of one writer");
        sequence.isWhole = sequence.hasBase = false;
    }
    if (header.startsAnew) sequence = {.hasBegun = true, .isWhole = true, .thread = sequence.thread};
    if (header.needsState && !sequence.isWhole) {
        sawPacket_ = sawPacket_ || header.looksGenuine;
        context_.report(kMissingState, "they were skipped");
        return false;
    }
    if (header.defaults) readDefaults(*header.defaults);
    if (!header.interned.empty()) context_.addInterned(header.interned);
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
    if (data.id == pb::Packet::TrackEvent) return trackEvents_.read(data.bytes);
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
