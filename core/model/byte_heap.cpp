#include "core/model/byte_heap.h"

#include <algorithm>
#include <cstring>

namespace zs {

ByteHeap ByteHeap::fork() {
    ByteHeap other;
    if (next_ == 0) return other;
    // The bytes that may be read after the last record are never written again.
    if (next_ != forkedAt_) forkedAt_ = next_ += kSlack;
    const std::uint64_t page = (next_ - 1) >> kPageBits;
    other.next_ = next_;
    other.chunks_ = chunks_;
    other.pages_.assign(pages_.begin(), pages_.begin() + static_cast<std::ptrdiff_t>(page));
    // Most forks add little and soon go. Taking room in a scratch file and giving it back would wait for the disk.
    const Scratch::Use none(nullptr);
    other.pages_.push_back(other.chunks_.emplace_back(allocateBuffer<std::uint8_t>(kPageBytes)).get());
    std::memcpy(other.pages_.back(), pages_[page], next_ - page * kPageBytes);
    return other;
}

std::uint64_t ByteHeap::append(std::span<const std::uint8_t> record) {
    const std::uint64_t needed = record.size() + kSlack;
    if (next_ + needed > pages_.size() * kPageBytes) {
        // The gap is saved with the rest, so it must hold nothing from the program's memory.
        if (next_ < pages_.size() * kPageBytes)
            std::memset(pages_[next_ >> kPageBits] + (next_ & (kPageBytes - 1)), 0, pages_.size() * kPageBytes - next_);
        next_ = pages_.size() * kPageBytes;
        std::uint64_t pages = (needed + kPageBytes - 1) / kPageBytes;
        std::optional<Scratch::Use> none;
        // Only a fork ends in a chunk of one page after so many others, and it goes on as it began.
        if (pages == 1 && pages_.size() > 4 && chunks_.back().get() == pages_.back()) none.emplace(nullptr);
        else pages = std::max<std::uint64_t>({pages, pages_.size() < 4 ? 1U : 8U, pages_.size() / 64 / 2 * 2});
        chunks_.emplace_back(allocateBuffer<std::uint8_t>(pages * kPageBytes));
        for (std::uint64_t page = 0; page < pages; ++page) pages_.push_back(chunks_.back().get() + page * kPageBytes);
    }
    const std::uint64_t offset = next_;
    std::uint8_t* out = pages_[offset >> kPageBits] + (offset & (kPageBytes - 1));
    if (!record.empty()) std::memcpy(out, record.data(), record.size());
    std::memset(out + record.size(), 0, kSlack);
    next_ += record.size();
    return offset;
}

}  // namespace zs
