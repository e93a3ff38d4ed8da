#include "core/formats/perfetto/packets.h"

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
};

Packets::Compressed Packets::read(std::string_view packet, std::uint64_t offset) {
    constexpr std::uint64_t kStateCleared = 1;
    constexpr std::uint64_t kNeedsState = 2;
    context_.offset = offset;
    Header header;
    Compressed inner;
    data_.clear();
    try {
        forEachField(packet, [&](const Field& field) {
            switch (field.id) {
                case pb::Packet::ClockSnapshot: header.snapshot = field.bytes; break;
                case pb::Packet::Timestamp: header.timestamp = field.number; break;
                case pb::Packet::TrustedPacketSequenceId:
                    header.sequence = static_cast<std::uint32_t>(field.number);
                    break;
                case pb::Packet::InternedData: header.interned = field.bytes; break;
                case pb::Packet::SequenceFlags:
                    header.startsAnew = header.startsAnew || (field.number & kStateCleared) != 0;
                    header.needsState = (field.number & kNeedsState) != 0;
                    break;
                case pb::Packet::IncrementalStateCleared:
                    header.startsAnew = header.startsAnew || field.number != 0;
                    break;
                case pb::Packet::PreviousPacketDropped: header.followsLoss = field.number != 0; break;
                case pb::Packet::CompressedPackets:
                case pb::Packet::ZstdCompressedPackets: inner.bytes = field.bytes; break;
                case pb::Packet::TimestampClockId: header.clock = static_cast<std::uint32_t>(field.number); break;
                case pb::Packet::TracePacketDefaults: header.defaults = field.bytes; break;
                case pb::Packet::MachineId:
                    if (field.number != 0) context_.report(problem::kUnsupported, "which machine a packet is from");
                    break;
                default:
                    if (field.isBytes) data_.push_back(field);
            }
        });
        if (!enter(header)) return inner;
        for (const Field& data : data_) readData(data);
    } catch (const protozero::exception&) {
        context_.report(problem::kMalformedRecord, "a damaged packet");
    }
    return inner;
}

bool Packets::enter(const Header& header) {
    bool isFirst = false;
    if (context_.sequence == nullptr || context_.sequenceId != header.sequence) {
        const auto [entry, isNew] = sequences_.try_emplace(header.sequence);
        context_.sequence = &entry->second;
        context_.sequenceId = header.sequence;
        isFirst = isNew;
    }
    Sequence& sequence = *context_.sequence;
    // A sequence's first packet has this flag whether or not anything came before it.
    if (header.followsLoss && !isFirst) {
        context_.report(problem::kLostEvents, "packets of one writer");
        sequence.isWhole = false;
    }
    if (header.startsAnew) sequence = {.isWhole = true};
    if (header.needsState && !sequence.isWhole) {
        context_.report(kMissingState, "they were skipped");
        return false;
    }
    if (header.defaults) readDefaults(*header.defaults);
    if (!header.interned.empty()) context_.addInterned(header.interned);

    context_.time.reset();
    if (!header.snapshot.empty()) {
        context_.clocks.addSnapshot(header.snapshot, header.sequence);
    } else if (header.timestamp && !data_.empty()) {
        context_.time = context_.convert(header.clock.value_or(sequence.clock), *header.timestamp);
        context_.latestTime = std::max(context_.latestTime, context_.time.value_or(-kTimeLimit));
    }
    return true;
}

void Packets::readDefaults(std::string_view defaults) {
    Sequence& sequence = *context_.sequence;
    sequence.clock = 0;
    sequence.track.reset();
    sequence.extraCounters.clear();
    sequence.extraRealCounters.clear();
    forEachField(defaults, [&](const Field& field) {
        if (field.id == pb::PacketDefaults::TimestampClockId) sequence.clock = static_cast<std::uint32_t>(field.number);
        if (field.id == pb::PacketDefaults::PerfSampleDefaults) samples_.readDefaults(field.bytes);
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
    switch (data.id) {
        case pb::Packet::FtraceEvents: return ftrace_.readBundle(data.bytes);
        case pb::Packet::ProcessTree: return readProcessTree(context_, data.bytes);
        case pb::Packet::ProcessStats: return readProcessStats(context_, data.bytes);
        case pb::Packet::TrackEvent: return trackEvents_.read(data.bytes);
        case pb::Packet::FtraceStats: return ftrace_.readStats(data.bytes);
        case pb::Packet::AndroidLog: return readAndroidLog(context_, data.bytes);
        case pb::Packet::ProcessDescriptor: return tracks_.describeLegacyProcess(data.bytes);
        case pb::Packet::ThreadDescriptor: return tracks_.describeLegacyThread(data.bytes);
        case pb::Packet::SystemInfo: return readSystemInfo(data.bytes);
        case pb::Packet::TrackDescriptor: return tracks_.describe(data.bytes);
        case pb::Packet::PerfSample: return samples_.read(data.bytes);
        case pb::Packet::ServiceEvent:
            if (const bool started = fieldOf<pb::ServiceEvent::TracingStarted>(data.bytes).number != 0;
                started && context_.time)
                ftrace_.startedAt(*context_.time);
            return;
        case pb::Packet::ExtensionDescriptor: return context_.addExtensions(data.bytes);
        case pb::Packet::FrameTimelineEvent: return frames_.read(data.bytes);
        // These describe the recording, and hold no event that a user could miss.
        case pb::Packet::TraceConfig:
        case pb::Packet::TraceStats:
        case pb::Packet::SynchronizationMarker:
        case pb::Packet::ChromeMetadata:
        case pb::Packet::UiState:
        case pb::Packet::TraceUuid:
        case pb::Packet::TrackEventRangeOfInterest:
        case pb::Packet::TraceProvenance: return;
        default: return context_.ignore(FieldOwner::Packet, data.id);
    }
}

void Packets::readSystemInfo(std::string_view info) {
    const auto [none, utsname, build] = fieldsOf<2>(info);
    const auto kernel = fieldsOf<pb::Utsname::Machine>(utsname.bytes);
    ftrace_.setKernel(kernel[pb::Utsname::Release].bytes);
    for (const auto& [name, field] : {std::pair("System", kernel[pb::Utsname::Sysname]),
                                      {"Kernel", kernel[pb::Utsname::Release]},
                                      {"Machine", kernel[pb::Utsname::Machine]},
                                      {"Android build", build}}) {
        std::vector<CaptureInfo::Property>& properties = context_.trace.info.properties;
        if (field.bytes.empty() || std::ranges::count(properties, name, &CaptureInfo::Property::name) > 0) continue;
        properties.push_back({name, std::string(context_.trace.strings[context_.intern(field.bytes)])});
    }
}

void Packets::finish(const std::stop_token& stop) {
    context_.reportIgnored();
    ftrace_.finish();
    tracks_.beforeReplay();
    context_.recording.replay(stop);
    tracks_.afterReplay();
    trackEvents_.finish();
    frames_.finish();
    samples_.finish();
}

}  // namespace zs::perfetto
