#include "core/formats/zscope/packed_file.h"

#include <cstring>

#include "core/base/limits.h"
#include "core/io/parallel.h"

namespace zs::zscope {
namespace {

/// A chunk's contents are one of these for each part.
struct PartHeader {
    std::uint32_t plainSize = 0;
    std::uint32_t packedSize = 0;
    std::uint32_t kind = 0;
    std::uint32_t count = 0;
};

}  // namespace

void PackingSink::write(std::string_view bytes) {
    constexpr std::size_t kUsualBytes = std::size_t{1} << 18;
    while (!bytes.empty()) {
        for (; !cuts_.empty() && cuts_.front().first == position_; cuts_.pop_front()) {
            endPart();
            shape_ = cuts_.front().second;
        }
        const std::size_t most = shape_.kind == PartShape::Kind::Zones ? kMostPartBytes
                                 : shape_.kind == PartShape::Kind::Records
                                     ? kUsualBytes - kUsualBytes % (std::size_t{8} * shape_.count)
                                     : kUsualBytes;
        const std::string_view taken = bytes.substr(
            0, std::min<std::uint64_t>(most - part_.size(), cuts_.empty() ? most : cuts_.front().first - position_));
        part_ += taken;
        position_ += taken.size();
        bytes.remove_prefix(taken.size());
        if (part_.size() == most) endPart();
    }
}

void PackingSink::endPart() {
    constexpr std::size_t kPartsInChunk = 128;
    if (!part_.empty()) parts_.emplace_back(shape_, std::exchange(part_, {}));
    if (parts_.size() == kPartsInChunk) writeChunk();
}

void PackingSink::writeChunk() {
    std::vector<PartHeader> headers(parts_.size());
    parallelFor(parts_.size(), [&](std::size_t index, std::size_t /*worker*/) {
        auto& [shape, bytes] = parts_[index];
        const auto plainSize = static_cast<std::uint32_t>(bytes.size());
        bytes = compressPart(shape, std::move(bytes));
        headers[index] = {plainSize, static_cast<std::uint32_t>(bytes.size()), static_cast<std::uint32_t>(shape.kind),
                          shape.count};
    });
    std::uint64_t size = 0;
    for (const PartHeader& header : headers) size += header.packedSize;
    container_.beginChunk(kPackedTag, ChunkHeader::kEssential,
                          {reinterpret_cast<const char*>(headers.data()), headers.size() * sizeof(PartHeader)},
                          padded(size));
    for (const auto& [shape, bytes] : std::exchange(parts_, {}))
        container_.write({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
    container_.pad();
    container_.endChunk();
}

void PackingSink::finish() {
    endPart();
    if (!parts_.empty()) writeChunk();
    container_.finish();
}

std::shared_ptr<MappedFile> openPacked(std::shared_ptr<const MappedFile> packed, std::span<const Chunk> chunks) {
    std::vector<std::pair<PartShape, MappedBytes>> parts;
    std::vector<std::uint64_t> ends;
    std::uint64_t size = 0;
    for (const Chunk& chunk : chunks) {
        PartHeader header;
        for (std::uint64_t at = 0, offset = 0; at + sizeof header <= chunk.contents.size; at += sizeof header) {
            std::memcpy(&header, chunk.contents.at(at, sizeof header), sizeof header);
            if (chunk.tag != kPackedTag || header.plainSize == 0 || header.plainSize > kMostPartBytes ||
                header.packedSize == 0 || header.packedSize > chunk.arrays.size - offset ||
                parts.size() > packed->bytes().size() / sizeof header)
                chunk.contents.pages->fail(at, "a compressed part is impossible");
            parts.emplace_back(PartShape{static_cast<PartShape::Kind>(std::min(header.kind, 255U)), header.count},
                               MappedBytes{chunk.arrays.pages, chunk.arrays.offset + offset, header.packedSize});
            offset += header.packedSize;
            ends.push_back(size += header.plainSize);
        }
    }
    if (size > limit::kAlwaysUnpacked) limit::require(limit::kUnpackRatio, size / packed->bytes().size());
    return std::make_shared<MappedFile>(std::move(packed), std::move(ends),
                                        [parts = std::move(parts)](std::size_t index, std::span<std::uint8_t> plain) {
                                            const auto& [shape, bytes] = parts[index];
                                            if (!unpackPart(shape, {bytes.at(0, bytes.size), bytes.size}, plain))
                                                bytes.pages->fail(bytes.offset, "a compressed part cannot be unpacked");
                                        });
}

}  // namespace zs::zscope
