#pragma once

#include <array>
#include <cstring>
#include <span>

#include "core/model/zone.h"

namespace zs {

inline constexpr ZoneIndex kBlockZones = 64;

/// How many there are of what a lane's zones refer to.
struct ZoneLimits {
    std::size_t sites = 1;
    std::size_t strings = 1;
    std::size_t notes = 1;
    std::size_t children = UINT32_MAX;
};

/// Reads up to kBlockZones zones that are packed in columns.
///
/// The bytes are one width per field, then for each field whose width is not 0 a 64-bit base and the values
/// at that many bits each. A stored 0 means 0 and any other value has the base added, so a field that
/// few zones use stays narrow, and one that none uses takes no room.
class ZoneBlock {
public:
    enum Field : std::uint8_t {
        Start,
        Duration,
        Site,
        ChildTime,
        FirstChild,
        Category,
        Args,
        Note,
        CpuTime,
        Unfinished
    };
    static constexpr std::size_t kFields = Unfinished + 1;
    static constexpr std::size_t kMaxBytes = kFields * (1 + 8 + 8 * kBlockZones) + 8;

    /// Packs `zones`, which are in time order, and returns the bytes used.
    static std::size_t pack(std::span<const Zone> zones, std::span<std::uint8_t, kMaxBytes> out);

    /// Whether `bytes`, from a file, start with a block of `size` zones that fill `time` in order.
    static bool isValid(std::span<const std::uint8_t> bytes, TimeRange time, ZoneIndex size, const ZoneLimits& limits);

    ZoneBlock(const std::uint8_t* bytes, Nanos start, ZoneIndex size) : start_(start), size_(size) {
        const std::uint8_t* at = bytes + kFields;
#pragma GCC unroll 10  // where this is inlined, the fields that are not used then cost nothing
        for (std::size_t field = 0; field < kFields; ++field) {
            const unsigned width = bytes[field];
            columns_[field] = {.bits = bytes, .base = 0, .mask = 0, .width = width};
            if (width == 0) continue;
            columns_[field] = {
                .bits = at + 8, .base = load(at), .mask = ~std::uint64_t{0} >> (64 - width), .width = width};
            at += 8 + (size * width + 7) / 8;
        }
        bytes_ = {bytes, at};
    }

    [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }

    [[nodiscard]] ZoneIndex size() const { return size_; }
    [[nodiscard]] Nanos start(ZoneIndex i) const { return start_ + static_cast<Nanos>(value(Start, i)); }
    [[nodiscard]] Nanos duration(ZoneIndex i) const { return static_cast<Nanos>(value(Duration, i)); }
    [[nodiscard]] Nanos childTime(ZoneIndex i) const { return static_cast<Nanos>(value(ChildTime, i)); }
    [[nodiscard]] Nanos cpuTime(ZoneIndex i) const { return static_cast<Nanos>(value(CpuTime, i)) - 1; }
    [[nodiscard]] SiteId site(ZoneIndex i) const { return static_cast<SiteId>(value(Site, i)); }
    [[nodiscard]] ZoneIndex firstChild(ZoneIndex i) const { return static_cast<ZoneIndex>(value(FirstChild, i)); }
    [[nodiscard]] StringId category(ZoneIndex i) const { return static_cast<StringId>(value(Category, i)); }
    [[nodiscard]] ArgsId args(ZoneIndex i) const { return static_cast<ArgsId>(value(Args, i)); }
    [[nodiscard]] NoteId note(ZoneIndex i) const { return static_cast<NoteId>(value(Note, i)); }
    [[nodiscard]] bool unfinished(ZoneIndex i) const { return value(Unfinished, i) != 0; }
    [[nodiscard]] Zone zone(ZoneIndex i) const;
    /// One field of all the zones, which is quicker than asking for each.
    [[nodiscard]] std::array<std::uint64_t, kBlockZones> unpack(Field field) const;
    /// A bit for each zone of that site; or of any site whose entry in `wanted` is 1.
    [[nodiscard]] std::uint64_t withSite(SiteId wanted) const;
    [[nodiscard]] std::uint64_t withSiteAmong(std::span<const std::uint8_t> wanted) const;
    /// Whether any zone here has a value for `field`.
    [[nodiscard]] bool has(Field field) const { return columns_[field].width != 0; }

private:
    struct PackedColumn {
        const std::uint8_t* bits;
        std::uint64_t base;
        std::uint64_t mask;
        unsigned width;
    };

    static std::uint64_t load(const std::uint8_t* at) {
        std::uint64_t word = 0;
        std::memcpy(&word, at, sizeof word);
        return word;
    }

    [[nodiscard]] std::uint64_t value(Field field, ZoneIndex i) const {
        const PackedColumn& column = columns_[field];
        const unsigned bit = i * column.width;
        const std::uint64_t stored = load(column.bits + bit / 8) >> (bit % 8) & column.mask;
        return stored + (stored != 0 ? column.base : 0);
    }

    std::array<PackedColumn, kFields> columns_;
    std::span<const std::uint8_t> bytes_;
    Nanos start_;
    ZoneIndex size_;
};

}  // namespace zs
