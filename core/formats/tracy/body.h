#pragma once

#include <cstring>
#include <stop_token>

#include "core/base/error.h"
#include "core/base/time.h"
#include "core/formats/tracy/container.h"

namespace zs::tracy {

/// Ends the reading of a body; what was read before it stands.
class Stopped : public Error {
public:
    Stopped(const std::string& what, bool cut) : Error(what), cutOff(cut) {}
    bool cutOff;
};

/// Reads the little-endian, unpadded fields of a capture's body. Throws Stopped at its end or at damage.
class Body {
public:
    Body(Container& container, std::stop_token stop) : container_(container), stop_(std::move(stop)) {}

    /// An unsigned field may be narrower than its type.
    template <class T, std::size_t Bytes = sizeof(T)>
    T read() {
        T value{};
        if (static_cast<std::size_t>(end_ - at_) < Bytes) [[unlikely]]
            return readAcrossParts<T>(Bytes);
        std::memcpy(&value, at_, Bytes);
        at_ += Bytes;
        return value;
    }
    std::uint8_t u8() { return read<std::uint8_t>(); }
    std::uint16_t u16() { return read<std::uint16_t>(); }
    std::uint32_t u24() { return read<std::uint32_t, 3>(); }
    std::uint32_t u32() { return read<std::uint32_t>(); }
    std::uint64_t u64() { return read<std::uint64_t>(); }

    /// A time stored as the difference from `reference`, which it then becomes.
    Nanos delta(Nanos& reference) { return advance(reference, u64()); }
    static Nanos advance(Nanos& reference, std::uint64_t difference) {
        return reference = checkedTime(static_cast<Nanos>(static_cast<std::uint64_t>(reference) + difference));
    }
    Nanos time() { return checkedTime(read<Nanos>()); }
    Nanos time48() { return static_cast<Nanos>(read<std::uint64_t, 6>() << 16) >> 16; }

    /// The string grows with the bytes that are really there, so a wrong size allocates nothing.
    std::string bytes(std::uint64_t size);
    void skip(std::uint64_t size, std::uint64_t times = 1);

    /// Calls `record()` for each of a list that starts with its count, and returns the count.
    template <class Count = std::uint64_t, class Record>
    Count list(Record record) {
        const auto count = read<Count>();
        for (Count left = count; left > 0; --left) record();
        return count;
    }

    /// `table[index]`, for an index from the file.
    template <class Table>
    static const auto& entry(const Table& table, std::uint64_t index, const char* what) {
        if (index >= table.size()) [[unlikely]]
            damaged(what);
        return table[index];
    }
    [[noreturn]] static void damaged(const char* what);

    [[nodiscard]] std::uint64_t offset() const { return endOffset_ - static_cast<std::uint64_t>(end_ - at_); }
    [[nodiscard]] bool atEnd() { return at_ == end_ && !refill(); }

    /// Tracy keeps times in 48 bits, so anything larger shows that the reading has lost its place.
    static Nanos checkedTime(Nanos time) {
        if (time >> 48 != time >> 63) [[unlikely]]
            damaged("a time is out of range");
        return time;
    }

private:
    template <class T>
    [[gnu::noinline]] T readAcrossParts(std::size_t size) {
        T value{};
        std::memcpy(&value, bytes(size).data(), size);
        return value;
    }
    bool refill();
    std::string_view take(std::uint64_t most);

    Container& container_;
    std::stop_token stop_;
    const char* at_ = nullptr;
    const char* end_ = nullptr;
    std::uint64_t endOffset_ = 0;
};

}  // namespace zs::tracy
