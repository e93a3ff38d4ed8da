#include "core/formats/tracy/container.h"

#include <lz4.h>
#include <zstd.h>

#include <array>
#include <bit>

#include "core/base/error.h"
#include "core/base/parallel.h"

namespace zs::tracy {
namespace {

constexpr std::string_view kOldLz4 = "tlZ\x04";
constexpr std::string_view kOldZstd = "tZst";
constexpr std::string_view kStreams = "tr\xFDP";
constexpr std::size_t kBlockBytes = 65536;
constexpr std::size_t kMaxPackedBytes = 65824;  // the larger of the two codecs' bounds
constexpr std::size_t kBlocksInPart = 32;

}  // namespace

/// Each block of a stream may refer to the ones before it.
class Container::Stream {
public:
    explicit Stream(bool zstd) : zstd_(zstd ? ZSTD_createDCtx() : nullptr, ZSTD_freeDCtx) {
        if (zstd && !zstd_) throw std::bad_alloc();
    }

    /// Returns the size of the block, or 0 if it is damaged.
    std::size_t unpack(std::string_view packed, char* out) {
        if (zstd_) {
            ZSTD_inBuffer input{packed.data(), packed.size(), 0};
            ZSTD_outBuffer output{out, kBlockBytes, 0};
            const bool failed = ZSTD_isError(ZSTD_decompressStream(zstd_.get(), &output, &input)) != 0;
            return failed || input.pos != input.size ? 0 : output.pos;
        }
        const int size = LZ4_decompress_safe_usingDict(packed.data(), out, static_cast<int>(packed.size()), kBlockBytes,
                                                       previous_.data(), static_cast<int>(previous_.size()));
        previous_.assign(out, static_cast<std::size_t>(std::max(size, 0)));
        return previous_.size();
    }

private:
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> zstd_;
    std::string previous_;
};

bool Container::recognises(std::string_view head) {
    return head.starts_with(kOldLz4) || head.starts_with(kOldZstd) || head.starts_with(kStreams);
}

Container::Container(ByteSource& source) : source_(source) {
    std::array<char, 4> magic{};
    source.read(magic);
    const std::string_view kind(magic.data(), magic.size());
    std::array<char, 2> codecAndStreams{kind == kOldZstd ? '\1' : '\0', 1};
    if (kind == kStreams && source.read(codecAndStreams) < 2) throw Error("the Tracy capture is cut off in its header");
    const auto [codec, streams] = std::bit_cast<std::array<std::uint8_t, 2>>(codecAndStreams);
    if (codec > 1 || streams == 0)
        throw Error("the Tracy capture's header is damaged, or names a compression that Zonescope does not know");
    while (streams_.size() < streams) streams_.push_back(std::make_unique<Stream>(codec == 1));
    packed_.resize((kBlocksInPart + streams - 1) / streams * streams);
    unpacking_ = std::async(std::launch::async, [this] { unpack(ahead_); });
}

Container::~Container() = default;

std::string_view Container::next() {
    if (!unpacking_.valid()) return {};
    unpacking_.get();
    std::swap(current_, ahead_);
    if (!ended_) unpacking_ = std::async(std::launch::async, [this] { unpack(ahead_); });
    return {current_.bytes.data(), current_.size};
}

void Container::unpack(Part& part) {
    std::size_t blocks = 0;
    while (blocks < packed_.size() && !ended_) {
        std::array<char, 4> header{};
        const bool hasHeader = source_.read(header) == header.size();
        const auto size = std::bit_cast<std::uint32_t>(header);
        damaged_ = hasHeader && size > kMaxPackedBytes;
        packed_[blocks].resize(hasHeader && !damaged_ ? size : 0);
        ended_ = !hasHeader || damaged_ || source_.read(packed_[blocks]) < size;
        if (!ended_) ++blocks;
    }

    part.bytes.resize(packed_.size() * kBlockBytes);
    std::vector<std::size_t> sizes(blocks);
    parallelFor(streams_.size(), [&](std::size_t stream, std::size_t /*worker*/) {
        for (std::size_t block = stream; block < blocks; block += streams_.size()) {
            sizes[block] = streams_[stream]->unpack(packed_[block], &part.bytes[block * kBlockBytes]);
            if (sizes[block] < kBlockBytes) return;
        }
    });
    // Only the last block may be short.
    part.size = 0;
    for (std::size_t block = 0; block < blocks; ++block) {
        if (sizes[block] < kBlockBytes && (sizes[block] == 0 || block + 1 < blocks)) {
            ended_ = damaged_ = true;
            return;
        }
        part.size += sizes[block];
        ended_ = ended_ || sizes[block] < kBlockBytes;
    }
}

}  // namespace zs::tracy
