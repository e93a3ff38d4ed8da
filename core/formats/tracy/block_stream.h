#pragma once

#include <memory>
#include <string_view>

#include "core/io/allocation.h"

struct ZSTD_DCtx_s;

namespace zs::tracy {

inline constexpr std::size_t kBlockBytes = 65536;

/// Unpacks one of a file's streams, in which each block may refer to those before it. The blocks go into a ring
/// that is also the codec's history, so no byte is copied.
class BlockStream {
public:
    /// A block stays as it is until `blocksHeld` more have been unpacked.
    BlockStream(bool zstd, std::size_t blocksHeld);

    /// Empty if the block is damaged.
    std::string_view unpack(std::string_view packed);

private:
    [[nodiscard]] bool makeRing(std::string_view firstBlock);
    std::size_t unpackZstd(std::string_view packed, char* out);

    std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> zstd_;
    Buffer<char> ring_;
    std::size_t slots_;
    std::size_t unpacked_ = 0;
    std::string_view previous_;
};

}  // namespace zs::tracy
