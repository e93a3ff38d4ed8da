#include "core/formats/perfetto/packet.h"

#include "core/formats/perfetto/clocks.h"
#include "core/formats/perfetto/schema.h"

namespace zs::perfetto {

bool Packet::isData(std::uint32_t id) {
    return id != pb::Packet::ClockSnapshot && id != pb::Packet::InternedData && id != pb::Packet::TracePacketDefaults &&
           id != pb::Packet::CompressedPackets && id != pb::Packet::ZstdCompressedPackets;
}

const proto::Field* Packet::find(std::uint32_t id) const {
    const proto::Field* found = nullptr;
    if (hasOnlyData) return found;
    for (const proto::Field& field : messages()) found = field.id == id ? &field : found;
    return found;
}

[[gnu::flatten]] void Packet::parse(std::vector<proto::Field>& room) {
    constexpr std::uint64_t kStateCleared = 1;
    constexpr std::uint64_t kNeedsState = 2;
    // Of the first fields, which most other messages have too, these hold numbers and the others hold messages.
    constexpr std::uint32_t kNumbers = 1U << 3 | 1U << pb::Packet::Timestamp |
                                       1U << pb::Packet::TrustedPacketSequenceId | 1U << pb::Packet::SequenceFlags;
    const auto take = [&](const proto::Field& field) {
        if (field.id <= pb::Packet::SequenceFlags && field.isBytes == ((kNumbers >> field.id & 1) != 0))
            throw protozero::unknown_pbf_wire_type_exception();
        switch (field.id) {
            case pb::Packet::Timestamp:
                timestamp = field.number;
                looksGenuine = hasTimestamp = true;
                return;
            case pb::Packet::TrustedPacketSequenceId:
                sequence = static_cast<std::uint32_t>(field.number);
                looksGenuine = true;
                return;
            case pb::Packet::SequenceFlags:
                startsAnew = startsAnew || (field.number & kStateCleared) != 0;
                needsState = (field.number & kNeedsState) != 0;
                return;
            case pb::Packet::IncrementalStateCleared: startsAnew = startsAnew || field.number != 0; return;
            case pb::Packet::PreviousPacketDropped: followsLoss = field.number != 0; return;
            case pb::Packet::TimestampClockId:
                clock = static_cast<std::uint32_t>(field.number);
                hasClock = true;
                return;
            case pb::Packet::TrustedPid: writerPid = static_cast<std::int32_t>(field.number); return;
            case pb::Packet::MachineId: machine = field.number; return;
            default: break;
        }
        if (!field.isBytes) return;
        // The service reads the boot clock, whichever is the trace's own.
        if (field.id == pb::Packet::ServiceEvent && !std::exchange(hasClock, true)) clock = Clocks::kBoottime;
        looksGenuine =
            looksGenuine || (field.id >= pb::Packet::TraceConfig && field.id <= pb::Packet::ZstdCompressedPackets);
        hasData = hasData || isData(field.id);
        hasOnlyData = hasOnlyData && isData(field.id);
        room.emplace_back(proto::Field{.id = field.id, .isBytes = true, .bytes = field.bytes});
    };
    allMessages = &room;
    firstMessage = static_cast<std::uint32_t>(room.size());
    try {
        proto::forEachField(bytes, take);
        messageCount = static_cast<std::uint32_t>(room.size() - firstMessage);
    } catch (const protozero::exception&) {
        isDamaged = true;
    }
}

}  // namespace zs::perfetto
