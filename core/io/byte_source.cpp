#include "core/io/byte_source.h"

#include "core/base/limits.h"

namespace zs {

std::size_t ByteSource::fill(std::span<char> out) {
    std::size_t filled = 0;
    while (filled < out.size() && !ended_) {
        const std::size_t count = readSome(out.subspan(filled));
        ended_ = count == 0;
        filled += count;
    }
    return filled;
}

std::size_t ByteSource::read(std::span<char> out) {
    const std::size_t old = peeked_.copy(out.data(), out.size(), peekedUsed_);
    peekedUsed_ += old;
    const std::size_t count = old + fill(out.subspan(old));
    position_.store(position_.load(std::memory_order_relaxed) + count, std::memory_order_relaxed);
    return count;
}

void ByteSource::countUnpacked(std::size_t bytes) {
    file_->unpacked_ += bytes;
    if (file_->unpacked_ > limit::kAlwaysUnpacked)
        limit::require(limit::kUnpackRatio, file_->unpacked_ / (file_->position_ + 1));
}

std::string_view ByteSource::peek(std::size_t count) {
    peeked_.erase(0, peekedUsed_);
    peekedUsed_ = 0;
    if (const std::size_t have = peeked_.size(); have < count) {
        peeked_.resize(count);
        peeked_.resize(have + fill(std::span(peeked_).subspan(have)));
    }
    return std::string_view(peeked_).substr(0, count);
}

std::size_t MemorySource::readSome(std::span<char> out) {
    const std::size_t count = rest_.copy(out.data(), out.size());
    rest_.remove_prefix(count);
    return count;
}

}  // namespace zs
