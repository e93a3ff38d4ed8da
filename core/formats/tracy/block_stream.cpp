#include "core/formats/tracy/block_stream.h"

#include <lz4.h>

// For the calls that decode into the caller's memory. With the streaming call, which copies everything out of a
// window of its own, that copy is a tenth of the whole load.
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

#include <algorithm>

namespace zs::tracy {

BlockStream::BlockStream(bool zstd, std::size_t blocksHeld)
    : zstd_(zstd ? ZSTD_createDCtx() : nullptr, ZSTD_freeDCtx), slots_(blocksHeld + 1) {
    if (zstd && !zstd_) throw std::bad_alloc();
}

bool BlockStream::makeRing(std::string_view firstBlock) {
    constexpr std::size_t kLargestWindow = std::size_t{128} << 20;  // that of zstd's highest level
    if (zstd_) {
        ZSTD_frameHeader header{};
        if (ZSTD_getFrameHeader(&header, firstBlock.data(), firstBlock.size()) != 0 ||
            header.windowSize > kLargestWindow)
            return false;
        slots_ = std::max<std::size_t>(slots_, header.windowSize / kBlockBytes + 2);
        ZSTD_decompressBegin(zstd_.get());
    }
    ring_ = allocateBuffer<char>(slots_ * kBlockBytes);
    return true;
}

std::size_t BlockStream::unpackZstd(std::string_view packed, char* out) {
    std::size_t size = 0;
    while (!packed.empty()) {
        const std::size_t wanted = ZSTD_nextSrcSizeToDecompress(zstd_.get());
        if (wanted == 0 || wanted > packed.size()) return 0;
        const std::size_t produced =
            ZSTD_decompressContinue(zstd_.get(), out + size, kBlockBytes - size, packed.data(), wanted);
        if (ZSTD_isError(produced) != 0) return 0;
        size += produced;
        packed.remove_prefix(wanted);
    }
    return size;
}

std::string_view BlockStream::unpack(std::string_view packed) {
    if (!ring_ && !makeRing(packed)) return {};
    char* const out = &ring_[unpacked_++ % slots_ * kBlockBytes];
    if (zstd_) return {out, unpackZstd(packed, out)};
    const int size = LZ4_decompress_safe_usingDict(packed.data(), out, static_cast<int>(packed.size()), kBlockBytes,
                                                   previous_.data(), static_cast<int>(previous_.size()));
    return previous_ = {out, static_cast<std::size_t>(std::max(size, 0))};
}

}  // namespace zs::tracy
