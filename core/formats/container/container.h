#pragma once

#include <array>
#include <string>

#include "core/io/byte_sink.h"
#include "core/io/mapped_file.h"

// The outside of a .zscope file: a header, chunks, a directory and a trailer. docs/zscope.md gives the bytes.
namespace zs::zscope {

inline constexpr std::uint32_t kVersion = 2;
inline constexpr std::uint64_t kFirstChunk = 24;

bool isContainer(std::string_view head);

using Tag = std::array<char, 4>;

struct ChunkHeader {
    /// A reader that does not know the tag must refuse the file.
    static constexpr std::uint32_t kEssential = 1;

    Tag tag{};
    std::uint32_t flags = 0;
    std::uint64_t contentsSize = 0;  ///< The values that are read on opening.
    std::uint64_t arraysSize = 0;  ///< The arrays after them, which are paged in on use.
    std::uint64_t checksum = 0;
};

/// Arrays start at multiples of 8.
inline std::uint64_t padded(std::uint64_t size) { return (size + 7) / 8 * 8; }

/// Appends chunks. It never seeks, so it can write to a pipe.
class ContainerWriter {
public:
    explicit ContainerWriter(ByteSink& out, std::uint32_t version = kVersion);

    /// Follow it with exactly `arraysSize` bytes, a multiple of 8, and then endChunk().
    void beginChunk(Tag tag, std::uint32_t flags, std::string_view contents, std::uint64_t arraysSize);
    void write(std::span<const std::uint8_t> bytes);
    void pad();
    void endChunk();
    void finish();
    /// Where the next byte that is written will be in the file.
    [[nodiscard]] std::uint64_t position() const { return position_ + page_.size(); }

private:
    void put(const void* bytes, std::size_t size);
    void putPage(std::span<const std::uint8_t> page);

    ByteSink& out_;
    std::uint64_t position_ = 0;
    std::uint64_t chunkEnd_ = 0;
    std::vector<std::uint8_t> page_;
    std::vector<std::uint64_t> checksums_;
    std::vector<std::uint64_t> directory_;
};

struct Chunk {
    Tag tag{};
    bool essential = false;
    MappedBytes contents;
    MappedBytes arrays;
    std::uint64_t end = 0;  ///< Where the next starts.
};

// These throw Error at what is not whole.
/// Returns the file's version.
std::uint64_t checkHeader(const MappedFile& file);
Chunk chunkAt(MappedFile& file, std::uint64_t offset);

/// Reads the header, the directory and each chunk's header.
std::vector<Chunk> openChunks(MappedFile& file);

}  // namespace zs::zscope
