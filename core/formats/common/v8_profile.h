#pragma once

#include "core/base/varint.h"
#include "core/formats/common/events.h"

namespace zs {

/// A CPU profile from V8, whether it is a file of its own or comes in chunks inside a trace. Its parts come in any
/// order.
class V8Profile {
public:
    struct Node {
        /// Takes a member of its `callFrame`.
        void describe(TraceBuilder& builder, std::string_view key, std::string_view value);

        std::int64_t id = 0;
        std::optional<std::int64_t> parent;
        std::vector<std::int64_t> children;
        StringId function{};
        StringId file{};
        std::uint32_t line = 0;  ///< Where the function is defined, from 1.
        std::int64_t bytes = 0;  ///< In a heap profile: of its own allocations that were alive at the end.
        std::vector<std::pair<std::uint32_t, std::int64_t>> ticks;  ///< How many of its samples were on each line.
    };
    /// Millions of small numbers, at a few bytes each, that are taken once in order.
    class Numbers {
    public:
        void push(std::int64_t number) {
            if (chunks_.empty() || chunks_.back().size + kMaxVarintBytes > kChunkBytes)
                chunks_.push_back({allocateBuffer<std::uint8_t>(kChunkBytes)});
            Chunk& chunk = chunks_.back();
            std::uint8_t* out = chunk.bytes.get() + chunk.size;
            putVarint(out, protozero::encode_zigzag64(number));
            chunk.size = static_cast<std::size_t>(out - chunk.bytes.get());
            ++size_;
        }
        /// 0 if none is left.
        std::int64_t take() {
            if (size_ == 0) return 0;
            --size_;
            const std::uint8_t* in = chunks_.front().bytes.get() + taken_;
            const std::int64_t number = protozero::decode_zigzag64(takeVarint(in));
            taken_ = static_cast<std::size_t>(in - chunks_.front().bytes.get());
            if (taken_ == chunks_.front().size) {
                chunks_.pop_front();
                taken_ = 0;
            }
            return number;
        }
        [[nodiscard]] std::size_t size() const { return size_; }

    private:
        static constexpr std::size_t kChunkBytes = 1 << 18;  // so large that the system gets it back
        struct Chunk {
            Buffer<std::uint8_t> bytes;
            std::size_t size = 0;
        };
        std::deque<Chunk> chunks_;
        std::size_t taken_ = 0;
        std::size_t size_ = 0;
    };

    /// The next sample's time, by the microseconds since the one before, which may be negative.
    void addGap(std::int64_t micros);
    /// Gives the thread all samples but those of `(idle)`. Each lasts until the next.
    void finish(TraceBuilder& builder, TrackId thread, const std::stop_token& stop);

    Nanos start = 0;
    std::optional<Nanos> end;
    std::vector<Node> nodes;
    // For each sample.
    Numbers nodeIds;
    Numbers lines;  ///< 0 if it is not known; it may end early.

private:
    Numbers gaps_;
    // Since the start.
    Nanos now_ = 0;
    TimeRange span_{kTimeLimit, -kTimeLimit};
    Nanos mostLate_ = 0;  // how far a sample lies before one that was listed earlier
};

}  // namespace zs
