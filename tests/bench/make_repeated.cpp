// Makes a large trace with the shape of a real one: a Perfetto or Chrome JSON file, again and again at later times.
#include <charconv>
#include <iostream>
#include <map>
#include <protozero/pbf_writer.hpp>
#include <sstream>

#include "core/formats/common/protobuf.h"
#include "core/formats/perfetto/schema.h"

namespace {

using namespace zs::proto;
namespace pb = zs::perfetto::pb;

/// Longer than any of the real traces, and a whole number of any clock's units.
constexpr std::uint64_t kSecondsApart = 60;

/// The message with its fields as `change(field, room for new bytes)` leaves them.
template <class Change>
std::string rewritten(std::string_view message, Change change) {
    std::string result;
    protozero::pbf_writer out(result);
    protozero::pbf_reader types(message.data(), message.size());
    forEachField(message, [&](Field field) {
        types.next();
        std::string room;
        change(field, room);
        if (field.isBytes) out.add_bytes(field.id, room.empty() ? std::string(field.bytes) : room);
        else if (types.wire_type() == protozero::pbf_wire_type::varint) out.add_uint64(field.id, field.number);
        else if (types.wire_type() == protozero::pbf_wire_type::fixed64) out.add_fixed64(field.id, field.number);
        else out.add_fixed32(field.id, static_cast<std::uint32_t>(field.number));
        types.skip();
    });
    return result;
}

class PacketShifter {
public:
    explicit PacketShifter(std::uint64_t copy) : copy_(copy), nanos_(copy * kSecondsApart * 1'000'000'000) {}

    std::string shift(std::string_view packet) {
        sequence_ = fieldOf<pb::Packet::TrustedPacketSequenceId>(packet).number;
        if (const Field defaults = fieldOf<pb::Packet::TracePacketDefaults>(packet))
            usualClocks_[sequence_] = fieldOf<pb::PacketDefaults::TimestampClockId>(defaults.bytes).number;
        const Field own = fieldOf<pb::Packet::TimestampClockId>(packet);
        const auto clock = shifts_.find({sequence_, own ? own.number : usualClocks_[sequence_]});
        const std::uint64_t later = clock == shifts_.end() ? nanos_ : clock->second;
        return rewritten(packet, [&](Field& field, std::string& room) {
            if (field.id == pb::Packet::Timestamp) field.number += later;
            if (field.id == pb::Packet::ClockSnapshot) room = snapshot(field.bytes);
            if (field.id == pb::Packet::FtraceEvents) room = bundle(field.bytes);
            if (field.id == pb::Packet::TrackEvent) room = trackEvent(field.bytes);
            // Only the first start counts, or all before the last copy would be from before the recording.
            if (field.id == pb::Packet::ServiceEvent && copy_ > 0) field.bytes = "";
        });
    }

private:
    std::string snapshot(std::string_view bytes) {
        return rewritten(bytes, [&](const Field& clock, std::string& room) {
            if (clock.id != pb::ClockSnapshot::Clocks) return;
            const auto [none, id, reading, incremental, unit] = fieldsOf<4>(clock.bytes);
            const std::uint64_t later = nanos_ / std::max<std::uint64_t>(unit.number, 1);
            shifts_[{sequence_, id.number}] = incremental.number != 0 ? 0 : later;
            room = withAdded(clock.bytes, 2, later);
        });
    }

    [[nodiscard]] std::string bundle(std::string_view bytes) const {
        return rewritten(bytes, [&](Field& field, std::string& room) {
            if (field.id == pb::Bundle::Event) room = withAdded(field.bytes, pb::FtraceEvent::Timestamp, nanos_);
            if (field.id == pb::Bundle::CompactSched) room = compact(field.bytes);
        });
    }

    /// Each time counts from the one before.
    [[nodiscard]] std::string compact(std::string_view bytes) const {
        return rewritten(bytes, [&](const Field& field, std::string& room) {
            if (field.id != pb::CompactSched::SwitchTimestamp && field.id != pb::CompactSched::WakingTimestamp) return;
            forEachVarint(field, [&](std::uint64_t time) {
                protozero::add_varint_to_buffer(&room, room.empty() ? time + nanos_ : time);
            });
        });
    }

    /// The flows of one copy must not join those of the next.
    [[nodiscard]] std::string trackEvent(std::string_view bytes) const {
        return rewritten(bytes, [&](Field& field, const std::string&) {
            if (field.id == pb::TrackEvent::TimestampAbsoluteUs) field.number += nanos_ / 1000;
            if (field.id == pb::TrackEvent::FlowIds || field.id == pb::TrackEvent::TerminatingFlowIds)
                field.number ^= copy_ << 48;
        });
    }

    static std::string withAdded(std::string_view message, std::uint32_t id, std::uint64_t more) {
        return rewritten(message, [&](Field& field, const std::string&) { field.number += field.id == id ? more : 0; });
    }

    std::uint64_t copy_;
    std::uint64_t nanos_;
    std::uint64_t sequence_ = 0;
    std::map<std::uint64_t, std::uint64_t> usualClocks_;
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint64_t> shifts_;  // by sequence and clock
};

std::string laterPackets(std::string_view trace, std::uint64_t copy) {
    PacketShifter shifter(copy);
    return rewritten(trace, [&](const Field& packet, std::string& room) { room = shifter.shift(packet.bytes); });
}

std::string laterEvents(std::string_view events, std::uint64_t copy) {
    constexpr std::string_view kKey = "\"ts\":";
    std::string result;
    for (std::size_t at = events.find(kKey); at != std::string_view::npos; at = events.find(kKey)) {
        result += events.substr(0, at + kKey.size());
        events.remove_prefix(at + kKey.size());
        std::uint64_t micros = 0;
        const char* const end = std::from_chars(events.data(), events.data() + events.size(), micros).ptr;
        if (micros == 0) continue;
        result += std::to_string(micros + copy * kSecondsApart * 1'000'000);
        events.remove_prefix(end - events.data());
    }
    return result.append(events);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("usage: make_repeated MEGABYTES <TRACE >LARGER_TRACE");
    std::ios::sync_with_stdio(false);
    const std::string trace = (std::ostringstream() << std::cin.rdbuf()).str();
    const std::uint64_t copies = std::stoull(argv[1]) * 1'000'000 / std::max<std::size_t>(trace.size(), 1) + 1;
    if (!trace.starts_with('{')) {
        for (std::uint64_t copy = 0; copy < copies; ++copy) std::cout << laterPackets(trace, copy);
        return 0;
    }
    // As Chrome writes it: an event on each line.
    const std::size_t first = trace.find('[') + 1;
    const std::size_t last = trace.rfind("],\"metadata\"");
    if (last == std::string::npos) throw std::runtime_error("this is not Chrome's own JSON");
    std::cout << trace.substr(0, first);
    for (std::uint64_t copy = 0; copy < copies; ++copy)
        std::cout << (copy > 0 ? "," : "") << laterEvents(std::string_view(trace).substr(first, last - first), copy);
    std::cout << trace.substr(last);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
