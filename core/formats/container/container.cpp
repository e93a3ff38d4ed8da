#include "core/formats/container/container.h"

#include <fmt/core.h>

#include <bit>
#include <cstring>

namespace zs::zscope {
namespace {

static_assert(std::endian::native == std::endian::little);

using Magic = std::array<char, 8>;
constexpr Magic kMagic{'\x89', 'Z', 'S', 'C', 'O', 'P', 'E', '\n'};
constexpr Magic kEndMagic{'Z', 'S', 'C', 'O', 'P', 'E', '.', '\n'};
constexpr Tag kDirectory{'D', 'I', 'R', 'S'};

struct FileHeader {
    Magic magic = kMagic;
    std::uint64_t version = 0;
    std::uint64_t checksum = 0;
};

struct Trailer {
    std::uint64_t directory = 0;
    Magic magic = kEndMagic;
};

/// Of all before its last field.
template <class Header>
std::uint64_t checksumOf(const Header& header, std::uint64_t offset) {
    return CheckedPages::checksum({reinterpret_cast<const std::uint8_t*>(&header), offsetof(Header, checksum)}, offset);
}

template <class T>
T recordAt(const MappedFile& file, std::uint64_t offset) {
    if (offset > file.bytes().size() || file.bytes().size() - offset < sizeof(T))
        file.fail(file.bytes().size(), "bytes are missing");
    file.need(offset, sizeof(T));
    T record;
    std::memcpy(&record, &file.bytes()[offset], sizeof record);
    return record;
}

}  // namespace

bool isContainer(std::string_view head) { return head.starts_with({kMagic.data(), kMagic.size() - 1}); }

ContainerWriter::ContainerWriter(ByteSink& out, std::uint32_t version) : out_(out) {
    FileHeader header{.version = version};
    header.checksum = checksumOf(header, 0);
    put(&header, sizeof header);
}

void ContainerWriter::put(const void* bytes, std::size_t size) {
    out_.write({static_cast<const char*>(bytes), size});
    position_ += size;
}

void ContainerWriter::putPage(std::span<const std::uint8_t> page) {
    checksums_.push_back(CheckedPages::checksum(page, position_));
    put(page.data(), page.size());
}

void ContainerWriter::beginChunk(Tag tag, std::uint32_t flags, std::string_view contents, std::uint64_t arraysSize) {
    ChunkHeader header{tag, flags, contents.size(), arraysSize};
    header.checksum = checksumOf(header, position_);
    directory_.push_back(position_);
    put(&header, sizeof header);
    chunkEnd_ = position_ + padded(contents.size()) + arraysSize;
    write({reinterpret_cast<const std::uint8_t*>(contents.data()), contents.size()});
    pad();
}

void ContainerWriter::write(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const auto part = bytes.first(std::min<std::size_t>(bytes.size(), CheckedPages::kPageBytes - page_.size()));
        page_.insert(page_.end(), part.begin(), part.end());
        bytes = bytes.subspan(part.size());
        if (page_.size() < CheckedPages::kPageBytes) return;
        putPage(page_);
        page_.clear();
    }
}

void ContainerWriter::pad() {
    constexpr std::array<std::uint8_t, 8> kZeros{};
    write(std::span(kZeros).first(padded(page_.size()) - page_.size()));
}

void ContainerWriter::endChunk() {
    if (!page_.empty()) putPage(page_);
    if (position_ != chunkEnd_) throw Error("a section did not come to the size that its header gives");
    put(checksums_.data(), checksums_.size() * sizeof(std::uint64_t));
    page_.clear();
    checksums_.clear();
}

void ContainerWriter::finish() {
    const Trailer trailer{.directory = position_};
    const std::string offsets(reinterpret_cast<const char*>(directory_.data()),
                              directory_.size() * sizeof(std::uint64_t));
    beginChunk(kDirectory, 0, offsets, 0);
    endChunk();
    put(&trailer, sizeof trailer);
    out_.finish();
}

Chunk chunkAt(MappedFile& file, std::uint64_t offset) {
    const auto header = recordAt<ChunkHeader>(file, offset);
    if (offset % 8 != 0 || header.checksum != checksumOf(header, offset))
        file.fail(offset, "a section does not start where it should");
    const std::uint64_t start = offset + sizeof header;
    const std::uint64_t room = file.bytes().size() - start;
    const std::uint64_t size = padded(header.contentsSize) + header.arraysSize;
    const std::uint64_t withChecksums = size + CheckedPages::pagesFor(size) * sizeof(std::uint64_t);
    if (std::max({header.contentsSize, header.arraysSize, withChecksums}) > room)
        file.fail(offset, "bytes are missing");
    const CheckedPages& pages = file.addPages(start, size);
    return {.tag = header.tag,
            .essential = (header.flags & ChunkHeader::kEssential) != 0,
            .contents = {&pages, 0, header.contentsSize},
            .arrays = {&pages, padded(header.contentsSize), header.arraysSize},
            .end = start + withChecksums};
}

std::uint64_t checkHeader(const MappedFile& file) {
    static_assert(sizeof(FileHeader) == kFirstChunk);
    const auto header = recordAt<FileHeader>(file, 0);
    if (header.checksum != checksumOf(header, 0)) file.fail(0, "its header is not as it was written");
    if (header.version > kVersion)
        throw Error(fmt::format("it is a .zscope file of version {}, and needs a newer Zonescope", header.version));
    return header.version;
}

std::vector<Chunk> openChunks(MappedFile& file) {
    checkHeader(file);
    const std::uint64_t size = file.bytes().size();
    const auto trailer = recordAt<Trailer>(file, size - sizeof(Trailer));
    if (trailer.magic != kEndMagic)
        throw Error(fmt::format("the .zscope file is cut off at byte {}, or its end is damaged; copy it again", size));
    const Chunk directory = chunkAt(file, trailer.directory);
    if (directory.tag != kDirectory) file.fail(size - sizeof(Trailer), "the directory is not where it should be");

    std::vector<Chunk> chunks;
    for (std::uint64_t at = 0, offset = 0; at + sizeof offset <= directory.contents.size; at += sizeof offset) {
        std::memcpy(&offset, directory.contents.at(at, sizeof offset), sizeof offset);
        chunks.push_back(chunkAt(file, offset));
    }
    return chunks;
}

}  // namespace zs::zscope
