#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/problems.h"

namespace zs {

/// A stream of bytes that is read once, front to back.
class ByteSource {
public:
    /// `from` is the stream that this one's bytes are made from, if any.
    explicit ByteSource(ByteSource* from = nullptr) : file_(from != nullptr ? from->file_ : this) {}
    ByteSource(const ByteSource&) = delete;
    ByteSource& operator=(const ByteSource&) = delete;
    virtual ~ByteSource() = default;

    /// Fills `out`, or as much of it as the stream still holds, and returns how much.
    std::size_t read(std::span<char> out);
    /// The next bytes, up to `count`, which the next read still gets.
    std::string_view peek(std::size_t count);
    /// How many bytes have been read.
    [[nodiscard]] std::uint64_t position() const { return position_; }
    /// Call it for all that is unpacked from this stream. Throws Error once that is far more than the file could hold.
    void countUnpacked(std::size_t bytes);

    /// Reports why the stream ended early, if it did.
    virtual void reportDamage(Problems& /*problems*/) const {}

protected:
    /// At least one byte, or 0 at the end.
    virtual std::size_t readSome(std::span<char> out) = 0;

private:
    std::size_t fill(std::span<char> out);

    ByteSource* file_;
    std::atomic<std::uint64_t> unpacked_ = 0;  // with position_, of use to any thread that unpacks
    std::string peeked_;
    std::size_t peekedUsed_ = 0;
    std::atomic<std::uint64_t> position_ = 0;
    bool ended_ = false;
};

/// Reads text that the caller keeps alive.
class MemorySource final : public ByteSource {
public:
    explicit MemorySource(std::string_view bytes, ByteSource* from = nullptr) : ByteSource(from), rest_(bytes) {}

private:
    std::size_t readSome(std::span<char> out) override;
    std::string_view rest_;
};

}  // namespace zs
