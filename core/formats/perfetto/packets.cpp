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
    context_.offset = offset;
    Header header;
    Compressed inner;
    data_.clear();
    try {
        forEachField(packet, [&](const Field& field) {
            switch (field.id) {
                case 6: header.snapshot = field.bytes; break;
                case 8: header.timestamp = field.number; break;
                case 10: header.sequence = static_cast<std::uint32_t>(field.number); break;
                case 12: header.interned = field.bytes; break;
                case 13:
                    header.startsAnew = header.startsAnew || (field.number & 1) != 0;
                    header.needsState = (field.number & 2) != 0;
                    break;
                case 41: header.startsAnew = header.startsAnew || field.number != 0; break;
                case 42: header.followsLoss = field.number != 0; break;
                case 50:
                case 133: inner.bytes = field.bytes; break;
                case 58: header.clock = static_cast<std::uint32_t>(field.number); break;
                case 59: header.defaults = field.bytes; break;
                case 98:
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
        if (field.id == 58) sequence.clock = static_cast<std::uint32_t>(field.number);
        if (field.id == 12) samples_.readDefaults(field.bytes);
        if (field.id != 11) return;
        forEachField(field.bytes, [&](const Field& entry) {
            if (entry.id == 11) sequence.track = entry.number;
            if (entry.id != 31 && entry.id != 45) return;
            forEachVarint(entry, [&](std::uint64_t uuid) {
                (entry.id == 31 ? sequence.extraCounters : sequence.extraRealCounters).push_back(uuid);
            });
        });
    });
}

void Packets::readData(const Field& data) {
    switch (data.id) {
        case 1: return ftrace_.readBundle(data.bytes);
        case 2: return readProcessTree(context_, data.bytes);
        case 9: return readProcessStats(context_, data.bytes);
        case 11: return trackEvents_.read(data.bytes);
        case 34: return ftrace_.readStats(data.bytes);
        case 39: return readAndroidLog(context_, data.bytes);
        case 43: return tracks_.describeLegacyProcess(data.bytes);
        case 44: return tracks_.describeLegacyThread(data.bytes);
        case 45: return readSystemInfo(data.bytes);
        case 60: return tracks_.describe(data.bytes);
        case 66: return samples_.read(data.bytes);
        case 69:
            if (const bool started = fieldsOf<2>(data.bytes)[2].number != 0; started && context_.time)
                ftrace_.startedAt(*context_.time);
            return;
        case 72: return context_.addExtensions(data.bytes);
        case 76: return frames_.read(data.bytes);
        // These describe the recording, and hold no event that a user could miss.
        case 33:
        case 35:
        case 36:
        case 51:
        case 78:
        case 89:
        case 90:
        case 124: return;
        default: return context_.ignore(FieldOwner::Packet, data.id);
    }
}

void Packets::readSystemInfo(std::string_view info) {
    const auto [none, utsname, build] = fieldsOf<2>(info);
    const auto kernel = fieldsOf<4>(utsname.bytes);
    ftrace_.setKernel(kernel[3].bytes);
    for (const auto& [name, field] :
         {std::pair("System", kernel[1]), {"Kernel", kernel[3]}, {"Machine", kernel[4]}, {"Android build", build}}) {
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
