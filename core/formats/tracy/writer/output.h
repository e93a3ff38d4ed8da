#pragma once

#include <zstd.h>

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "core/base/time.h"
#include "core/io/byte_sink.h"

namespace zs::tracy::writer {

/// Writes the little-endian, unpadded fields of a capture's body, packed with zstd.
class Output {
public:
    /// With no `sink`, the bytes go nowhere. Times count from `origin`.
    Output(ByteSink* sink, Nanos origin, std::stop_token stop);

    void bytes(std::string_view text) {
        pending_ += text;
        if (pending_.size() >= kBlockBytes) flush(false);
    }
    template <class T, std::size_t Bytes = sizeof(T)>
    void put(T value) {
        bytes({reinterpret_cast<const char*>(&value), Bytes});
    }
    void u8(std::uint64_t value) { put<std::uint64_t, 1>(value); }
    void u16(std::uint64_t value) { put<std::uint64_t, 2>(value); }
    void u24(std::uint64_t value) { put<std::uint64_t, 3>(value); }
    void u32(std::uint64_t value) { put<std::uint64_t, 4>(value); }
    void u64(std::uint64_t value) { put(value); }
    void zeros(std::size_t count) { bytes(std::string(count, '\0')); }
    void text(std::string_view text) {
        u64(text.size());
        bytes(text);
    }

    /// A part may tell of what began before it; Tracy has no time before 0.
    [[nodiscard]] Nanos timeOf(Nanos time) const { return std::max<Nanos>(time - origin_, 0); }
    /// As the difference from `reference`, which it then becomes. Nothing is an end that never came.
    void delta(Nanos& reference, std::optional<Nanos> time) {
        const Nanos own = time ? timeOf(*time) : -1;
        put(own - std::exchange(reference, own));
    }

    void finish() { flush(true); }

private:
    static constexpr std::size_t kBlockBytes = 65536;

    void flush(bool all);

    ByteSink* sink_;
    Nanos origin_;
    std::stop_token stop_;
    std::string pending_;
    std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> packer_{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

}  // namespace zs::tracy::writer
