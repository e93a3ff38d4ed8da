#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/io/buffer.h"

namespace zs {

/// Append-only storage for records of any length, addressed by offset. A record is contiguous and never
/// moves, and the 8 bytes after it may be read.
class ByteHeap {
public:
    std::uint64_t append(std::span<const std::uint8_t> record);
    [[nodiscard]] const std::uint8_t* at(std::uint64_t offset) const {
        return pages_[offset >> kPageBits] + (offset & (kPageBytes - 1));
    }
    /// The bytes in use.
    [[nodiscard]] std::uint64_t size() const { return next_; }

private:
    static constexpr unsigned kPageBits = 20;
    static constexpr std::uint64_t kPageBytes = std::uint64_t{1} << kPageBits;
    static constexpr std::uint64_t kSlack = 8;

    std::vector<Buffer<std::uint8_t>> chunks_;
    std::vector<std::uint8_t*> pages_;  // a chunk is one page or several
    std::uint64_t next_ = 0;
};

}  // namespace zs
