// Perfetto's protobuf traces.
// A trace is packets one after another, each with the tag of field 1 and a length before it.

#include <algorithm>

#include "core/base/error.h"
#include "core/base/prefetch.h"
#include "core/formats/format.h"
#include "core/formats/perfetto/packets.h"
#include "core/formats/perfetto/schema.h"
#include "core/io/decompress.h"
#include "core/io/parallel.h"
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

[[gnu::always_inline]] inline Frame frameAt(std::string_view bytes) {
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

/// Packets that follow each other in the file, or else what kept the next from being read.
struct alignas(kApart) Batch {
    /// False at the end of the input.
    bool fill(ReadBuffer& input, const std::stop_token& stop) {
        throwIfStopped(stop);
        bytes.clear();
        offset = input.offset();
        damage = nullptr;
        Frame frame = frameAt(input.bytes());
        while (frame.state == Frame::State::Short && input.more()) frame = frameAt(input.bytes());
        if (input.bytes().empty()) return false;
        if (frame.state != Frame::State::Whole) {
            const bool isCutOff = !resume(input, stop) && frame.state == Frame::State::Short;
            damage = isCutOff ? &problem::kCutOff : &problem::kMalformedRecord;
            return true;
        }
        std::size_t size = 0;
        while (frame.state == Frame::State::Whole) frame = frameAt(input.bytes().substr(size += frame.size));
        bytes = input.bytes().substr(0, size);
        input.consume(size);
        return true;
    }

    /// Packets inside a compressed one are reported at its offset, `outer`.
    void parse(std::optional<std::uint64_t> outer) {
        packets.clear();
        messages.clear();
        for (std::size_t at = 0; at < bytes.size();) {
            const Frame frame = frameAt(std::string_view(bytes).substr(at));
            Packet& packet = packets.emplace_back();
            packet.bytes = frame.packet;
            packet.offset = outer.value_or(offset + at);
            packet.parse(messages);
            at += frame.size;
        }
        offset = outer.value_or(offset);
    }

    std::string bytes;
    std::uint64_t offset = 0;
    const ProblemKind* damage = nullptr;
    std::vector<Packet> packets;
    std::vector<Field> messages;
};

struct FileReader {
    void run() {
        // So few bytes that what is made of them stays in the cache.
        ReadBuffer input(source, std::min<std::size_t>(options.chunkBytes, 1 << 17));
        std::array<Batch, 4> batches;
        Pipeline{.slots = batches.size(),
                 .produce = [&](std::size_t slot) { return batches[slot].fill(input, options.stop); },
                 .transform = [&](std::size_t slot) { batches[slot].parse(std::nullopt); },
                 .consume = [&](std::size_t slot) { take(batches[slot], false); }}
            .run();
    }

    void take(const Batch& batch, bool isInner) {
        if (batch.damage != nullptr)
            problems.report(*batch.damage, batch.offset,
                            batch.damage == &problem::kCutOff ? "" : "damaged bytes, up to the next packet");
        for (const Packet& packet : batch.packets) {
            prefetchAfter(&packet);
            prefetchAfter(std::to_address(packet.bytes.begin()));
            prefetchAfter(packet.messages().data());
            packets.read(packet);
            if (packet.hasOnlyData) continue;
            std::string_view inner = packet.bytesOf(pb::Packet::CompressedPackets);
            if (inner.empty()) inner = packet.bytesOf(pb::Packet::ZstdCompressedPackets);
            if (inner.empty()) continue;
            if (isInner)
                problems.report(problem::kMalformedRecord, packet.offset,
                                "compressed packets inside compressed packets");
            else takeCompressed(inner, packet.offset);
        }
    }

    void takeCompressed(std::string_view bytes, std::uint64_t offset) {
        MemorySource packed(bytes, &source);
        std::unique_ptr<ByteSource> plain = openCompressed(packed);
        if (!plain) plain = openZlib(packed);
        ReadBuffer input(*plain, std::min<std::size_t>(options.chunkBytes, 1 << 16));
        while (innerBatch->fill(input, options.stop)) {
            innerBatch->parse(offset);
            take(*innerBatch, true);
        }
        plain->reportDamage(problems);
    }

    ByteSource& source;
    Packets& packets;
    Problems& problems;
    const LoadOptions& options;
    std::unique_ptr<Batch> innerBatch = std::make_unique<Batch>();
};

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
    FileReader{source, packets, builder.trace().problems, options}.run();
    packets.finish(options.stop);
}

}  // namespace zs::perfetto
