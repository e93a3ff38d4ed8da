// Perfetto's protobuf traces.
// A trace is packets one after another, each with the tag of field 1 and a length before it.

#include <algorithm>

#include "core/base/error.h"
#include "core/formats/format.h"
#include "core/formats/perfetto/packets.h"
#include "core/formats/perfetto/schema.h"
#include "core/io/decompress.h"
#include "core/io/read_buffer.h"

namespace zs::perfetto {
namespace {

constexpr char kPacketTag = 0x0A;
/// Perfetto writes a length in at most 4 bytes.
constexpr std::uint64_t kMaxPacket = std::uint64_t{1} << 28;

struct Frame {
    enum class State : std::uint8_t { Whole, Short, Damaged };
    State state = State::Damaged;
    std::size_t size = 0;
    std::string_view packet;  ///< As much as there is of it.
};

Frame frameAt(std::string_view bytes) {
    if (bytes.empty()) return {Frame::State::Short};
    if (bytes[0] != kPacketTag) return {};
    const char* at = bytes.data() + 1;
    std::uint64_t length = 0;
    try {
        length = protozero::decode_varint(&at, bytes.data() + bytes.size());
    } catch (const protozero::end_of_buffer_exception&) {
        return {Frame::State::Short};
    } catch (const protozero::exception&) {
        return {};
    }
    if (length > kMaxPacket) return {};
    const auto header = static_cast<std::size_t>(at - bytes.data());
    return {header + length <= bytes.size() ? Frame::State::Whole : Frame::State::Short, header + length,
            bytes.substr(header, length)};
}

bool isMessage(std::string_view bytes, bool mayBeCut) {
    try {
        forEachField(bytes, [](const Field&) {});
        return true;
    } catch (const protozero::end_of_buffer_exception&) {
        return mayBeCut;
    } catch (const protozero::exception&) {
        return false;
    }
}

/// Whether packets start here. A list inside a packet can look the same, but its entries name no sequence.
bool resumesAt(std::string_view bytes) {
    for (int count = 0; count < 3 && (count == 0 || !bytes.empty()); ++count) {
        const Frame frame = frameAt(bytes);
        if (frame.state != Frame::State::Whole || !isMessage(frame.packet, false)) return false;
        if (const Field sequence = fieldOf<pb::Packet::TrustedPacketSequenceId>(frame.packet);
            !sequence || sequence.isBytes)
            return false;
        bytes.remove_prefix(frame.size);
    }
    return true;
}

/// Skips to the next packets that can be read. False if there are none.
bool resume(ReadBuffer& input, const std::stop_token& stop) {
    constexpr std::size_t kLookAhead = std::size_t{1} << 20;
    for (bool ended = false; !input.bytes().empty();) {
        throwIfStopped(stop);
        input.consume(std::min(input.bytes().find(kPacketTag, 1), input.bytes().size()));
        while (!ended && input.bytes().size() < kLookAhead) ended = !input.more();
        if (resumesAt(input.bytes())) return true;
    }
    return false;
}

/// Packets inside a compressed one are reported at its offset, `outer`.
void readPackets(ByteSource& source, Packets& packets, Problems& problems, const LoadOptions& options,
                 std::optional<std::uint64_t> outer) {
    ReadBuffer input(source, outer ? std::min<std::size_t>(options.chunkBytes, 1 << 16) : options.chunkBytes);
    while (true) {
        throwIfStopped(options.stop);
        const std::uint64_t offset = outer.value_or(input.offset());
        const Frame frame = frameAt(input.bytes());
        if (frame.state == Frame::State::Short && input.more()) continue;
        if (frame.state == Frame::State::Whole) {
            const Packets::Compressed inner = packets.read(frame.packet, offset);
            if (!inner.bytes.empty() && outer) {
                problems.report(problem::kMalformedRecord, offset, "compressed packets inside compressed packets");
            } else if (!inner.bytes.empty()) {
                MemorySource packed(inner.bytes, &source);
                std::unique_ptr<ByteSource> plain = openCompressed(packed);
                if (!plain) plain = openZlib(packed);
                readPackets(*plain, packets, problems, options, offset);
                plain->reportDamage(problems);
            }
            input.consume(frame.size);
            continue;
        }
        if (input.bytes().empty()) return;
        const bool resumed = resume(input, options.stop);
        if (!resumed && frame.state == Frame::State::Short) return problems.report(problem::kCutOff, offset);
        problems.report(problem::kMalformedRecord, offset, "damaged bytes, up to the next packet");
    }
}

}  // namespace

Confidence recognises(std::string_view head) {
    // Text may start with a line feed too, but has none of the small bytes that tags and lengths are.
    const Frame first = frameAt(head);
    const bool isWhole = first.state == Frame::State::Whole;
    const bool fits = first.state != Frame::State::Damaged && isMessage(first.packet, !isWhole) &&
                      (!isWhole || frameAt(head.substr(first.size)).state != Frame::State::Damaged) &&
                      std::ranges::any_of(head, [](unsigned char byte) {
                          return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r';
                      });
    return onlyIf(fits, Confidence::Likely);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    Packets packets(builder);
    readPackets(source, packets, builder.trace().problems, options, std::nullopt);
    packets.finish(options.stop);
}

}  // namespace zs::perfetto
