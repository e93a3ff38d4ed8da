#include "core/model/zone_block.h"

#include <bit>

namespace zs {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class Getter>
std::uint8_t packColumn(std::span<const Zone> zones, std::uint8_t*& end, Getter get) {
    std::uint64_t base = ~std::uint64_t{0};
    std::uint64_t largest = 0;
#pragma GCC unroll 4
    for (const Zone& zone : zones) {
        const auto value = static_cast<std::uint64_t>(get(zone));
        base = std::min(base, value - 1);  // a 0 wraps around, so it never sets the base
        largest = std::max(largest, value);
    }
    if (largest == 0) return 0;
    auto width = static_cast<unsigned>(std::bit_width(largest - base));
    if (width > 56) width = 64;  // one 8-byte load must reach the whole value
    std::uint8_t* out = end;
    std::memcpy(out, &base, sizeof base);
    out += sizeof base;

    std::uint64_t pending = 0;
    unsigned pendingBits = 0;
    for (const Zone& zone : zones) {
        const auto value = static_cast<std::uint64_t>(get(zone));
        pending |= (value - (base & -static_cast<std::uint64_t>(value != 0))) << pendingBits;
        pendingBits += width;
        std::memcpy(out, &pending, sizeof pending);
        out += pendingBits / 8;
        pending = width == 64 ? 0 : pending >> (pendingBits & ~7U);
        pendingBits %= 8;
    }
    if (pendingBits != 0) *out++ = static_cast<std::uint8_t>(pending);
    end = out;
    return static_cast<std::uint8_t>(width);
}

}  // namespace

std::size_t ZoneBlock::pack(std::span<const Zone> zones, std::span<std::uint8_t, kMaxBytes> out) {
    std::uint8_t* at = out.data() + kFields;
    const Nanos origin = zones.front().start;
    // Most blocks use none of these, and one pass finds that out for all five.
    std::uint64_t rare = 0;
    for (const Zone& zone : zones) {
        rare |= raw(zone.facts.category) | raw(zone.facts.args) | raw(zone.facts.note) |
                static_cast<std::uint64_t>(zone.cpuTime + 1) | (zone.unfinished ? 1U : 0U);
    }
    std::fill_n(out.begin(), kFields, 0);
    out[Start] = packColumn(zones, at, [&](const Zone& zone) { return zone.start - origin; });
    out[Duration] = packColumn(zones, at, [](const Zone& zone) { return zone.duration; });
    out[Site] = packColumn(zones, at, [](const Zone& zone) { return zone.facts.site; });
    out[ChildTime] = packColumn(zones, at, [](const Zone& zone) { return zone.childTime; });
    out[FirstChild] = packColumn(zones, at, [](const Zone& zone) { return zone.firstChild; });
    if (rare == 0) return static_cast<std::size_t>(at - out.data());
    out[Category] = packColumn(zones, at, [](const Zone& zone) { return zone.facts.category; });
    out[Args] = packColumn(zones, at, [](const Zone& zone) { return zone.facts.args; });
    out[Note] = packColumn(zones, at, [](const Zone& zone) { return zone.facts.note; });
    out[CpuTime] = packColumn(zones, at, [](const Zone& zone) { return zone.cpuTime + 1; });
    out[Unfinished] = packColumn(zones, at, [](const Zone& zone) { return zone.unfinished; });
    return static_cast<std::size_t>(at - out.data());
}

std::array<std::uint64_t, kBlockZones> ZoneBlock::unpack(Field field) const {
    const auto [bits, base, mask, width] = columns_[field];
    std::array<std::uint64_t, kBlockZones> values;
#pragma GCC unroll 4
    for (std::size_t i = 0, bit = 0; i < size_; ++i, bit += width) {
        const std::uint64_t stored = load(bits + bit / 8) >> (bit % 8) & mask;
        values[i] = stored + (base & -static_cast<std::uint64_t>(stored != 0));
    }
    return values;
}

Zone ZoneBlock::zone(ZoneIndex i) const {
    return {.start = start(i),
            .duration = duration(i),
            .childTime = childTime(i),
            .cpuTime = cpuTime(i),
            .facts = {.site = site(i),
                      .category = static_cast<StringId>(value(Category, i)),
                      .note = note(i),
                      .args = args(i)},
            .firstChild = static_cast<ZoneIndex>(value(FirstChild, i)),
            .unfinished = unfinished(i)};
}

}  // namespace zs
