#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/io/allocation.h"
#include "core/io/mapped_file.h"

namespace zs {

/// Append-only storage for records of any length, addressed by offset. A record is contiguous and never
/// moves, and the 8 bytes after it may be read. Like a Column, it may be in a mapped file instead.
class ByteHeap {
public:
    static constexpr unsigned kPageBits = 20;
    static constexpr std::uint64_t kPageBytes = std::uint64_t{1} << kPageBits;

    ByteHeap() = default;
    explicit ByteHeap(MappedBytes bytes) : next_(bytes.size), mapped_(bytes) {}

    /// As Column::fork(), for one that is not mapped.
    [[nodiscard]] ByteHeap fork();

    std::uint64_t append(std::span<const std::uint8_t> record);
    /// The record at `offset`, of which no more than `atMost` bytes will be read.
    [[nodiscard]] const std::uint8_t* at(std::uint64_t offset, std::uint64_t atMost) const {
        if (mapped_) return mapped_.at(offset, atMost);
        return pages_[offset >> kPageBits] + (offset & (kPageBytes - 1));
    }
    /// For a mapped one, whose record at `offset` cannot be read. Throws DamagedFile.
    [[noreturn]] void fail(std::uint64_t offset) const {
        mapped_.pages->fail(mapped_.offset + offset, "a record is impossible");
    }
    /// The bytes in use.
    [[nodiscard]] std::uint64_t size() const { return next_; }

private:
    static constexpr std::uint64_t kSlack = 8;

    std::vector<std::shared_ptr<std::uint8_t[]>> chunks_;
    std::vector<std::uint8_t*> pages_;  // a chunk is one page or several
    std::uint64_t next_ = 0;
    std::uint64_t forkedAt_ = 0;
    MappedBytes mapped_;
};

}  // namespace zs
