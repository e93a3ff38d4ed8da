#include "core/io/decompress.h"

#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include <algorithm>
#include <vector>

namespace zs {
namespace {

/// Drives a decoder over any number of streams that follow each other.
class Decompressor : public ByteSource {
public:
    explicit Decompressor(ByteSource& packed, bool oneStream = false)
        : ByteSource(&packed), packed_(packed), oneStream_(oneStream) {}

    void reportDamage(Problems& problems) const override {
        if (!damage_.empty()) problems.report(problem::kBadCompression, position(), damage_);
        if (leftOver_)
            problems.report(problem::kUnsupported, std::nullopt, "bytes after the end of the compressed data");
    }

protected:
    struct Step {
        std::size_t consumed = 0;
        std::size_t produced = 0;
        bool streamEnded = false;
        std::string_view error;
    };
    virtual Step decode(std::span<char> in, std::span<char> out) = 0;

private:
    std::size_t readSome(std::span<char> out) override {
        while (damage_.empty()) {
            if (pending_.empty()) pending_ = std::span(buffer_).first(packed_.read(buffer_));
            const bool inputEnded = pending_.empty();
            if (betweenStreams_) {
                if (inputEnded) return 0;
                // Archivers pad with zeros, and no stream starts with one.
                pending_ = {std::ranges::find_if(pending_, [](char byte) { return byte != 0; }), pending_.end()};
                if (pending_.empty()) continue;
                leftOver_ = oneStream_;
                if (leftOver_) return 0;
            }
            const Step step = decode(pending_, out);
            countUnpacked(step.produced);
            pending_ = pending_.subspan(step.consumed);
            betweenStreams_ = step.streamEnded;
            damage_ = step.error;
            if (step.produced > 0) return step.produced;
            if (inputEnded && !step.streamEnded && damage_.empty()) damage_ = "it is cut off";
        }
        return 0;
    }

    ByteSource& packed_;
    bool oneStream_;
    bool leftOver_ = false;
    std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 17);
    std::span<char> pending_;
    bool betweenStreams_ = false;
    std::string damage_;
};

class DeflateSource final : public Decompressor {
public:
    DeflateSource(ByteSource& packed, std::uint32_t wrapper)
        : Decompressor(packed, wrapper == ISAL_ZLIB), wrapper_(wrapper) {
        restart();
    }

private:
    void restart() {
        isal_inflate_init(&state_);
        state_.crc_flag = wrapper_;
    }

    Step decode(std::span<char> in, std::span<char> out) override {
        out = out.first(std::min<std::size_t>(out.size(), UINT32_MAX));
        state_.next_in = reinterpret_cast<std::uint8_t*>(in.data());
        state_.avail_in = static_cast<std::uint32_t>(in.size());
        state_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
        state_.avail_out = static_cast<std::uint32_t>(out.size());
        const int status = isal_inflate(&state_);
        // At the end or at an error it hands back what it had read ahead, which may be from an earlier call.
        Step step{.consumed = in.size() - std::min<std::size_t>(state_.avail_in, in.size()),
                  .produced = out.size() - state_.avail_out,
                  .streamEnded = state_.block_state == ISAL_BLOCK_FINISH};
        if (status < 0)
            step.error = status == ISAL_INCORRECT_CHECKSUM ? "the checksum is wrong" : "invalid deflate data";
        if (step.streamEnded) restart();
        return step;
    }

    std::uint32_t wrapper_;
    inflate_state state_{};
};

class ZstdSource final : public Decompressor {
public:
    explicit ZstdSource(ByteSource& packed) : Decompressor(packed) {
        if (!context_) throw std::bad_alloc();
        // Files written with `zstd --long` need a larger window than the default allows.
        ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax,
                               ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    }

private:
    Step decode(std::span<char> in, std::span<char> out) override {
        ZSTD_inBuffer input{in.data(), in.size(), 0};
        ZSTD_outBuffer output{out.data(), out.size(), 0};
        const std::size_t status = ZSTD_decompressStream(context_.get(), &output, &input);
        return {.consumed = input.pos,
                .produced = output.pos,
                .streamEnded = status == 0,
                .error = ZSTD_isError(status) != 0 ? ZSTD_getErrorName(status) : ""};
    }

    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

}  // namespace

std::unique_ptr<ByteSource> openZlib(ByteSource& packed) { return std::make_unique<DeflateSource>(packed, ISAL_ZLIB); }

bool startsAsGzip(std::string_view head) { return head.starts_with("\x1F\x8B"); }

bool startsAsZstd(std::string_view head) {
    const bool isSkippableFrame = head.size() >= 4 && (head[0] & 0xF0) == 0x50 && head.substr(1, 3) == "\x2A\x4D\x18";
    return head.starts_with("\x28\xB5\x2F\xFD") || isSkippableFrame;
}

std::unique_ptr<ByteSource> openCompressed(ByteSource& packed) {
    const std::string_view head = packed.peek(4);
    if (startsAsGzip(head)) return std::make_unique<DeflateSource>(packed, ISAL_GZIP);
    return startsAsZstd(head) ? std::make_unique<ZstdSource>(packed) : nullptr;
}

}  // namespace zs
