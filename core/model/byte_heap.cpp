#include "core/model/byte_heap.h"

#include <algorithm>
#include <cstring>

namespace zs {

std::uint64_t ByteHeap::append(std::span<const std::uint8_t> record) {
    const std::uint64_t needed = record.size() + kSlack;
    if (next_ + needed > pages_.size() * kPageBytes) {
        next_ = pages_.size() * kPageBytes;
        const std::uint64_t pages =
            std::max<std::uint64_t>((needed + kPageBytes - 1) / kPageBytes, pages_.size() < 4 ? 1 : 8);
        chunks_.push_back(allocateBuffer<std::uint8_t>(pages * kPageBytes));
        for (std::uint64_t page = 0; page < pages; ++page) pages_.push_back(&chunks_.back()[page * kPageBytes]);
    }
    const std::uint64_t offset = next_;
    std::uint8_t* out = pages_[offset >> kPageBits] + (offset & (kPageBytes - 1));
    if (!record.empty()) std::memcpy(out, record.data(), record.size());
    std::memset(out + record.size(), 0, kSlack);
    next_ += record.size();
    return offset;
}

}  // namespace zs
