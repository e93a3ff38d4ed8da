#include "core/model/zone_block.h"

#include <algorithm>
#include <bit>
#include <cassert>

namespace zs {
namespace {

static_assert(std::endian::native == std::endian::little);

/// Writes one column. No value is above `largest`, and `get` has already taken off the base.
template <class Getter>
std::uint8_t packColumn(std::span<const Zone> zones, std::uint8_t*& end, std::uint64_t base, std::uint64_t largest,
                        Getter get) {
    if (largest == 0) return 0;
    auto width = static_cast<unsigned>(std::bit_width(largest));
    if (width > 56) width = 64;  // one 8-byte load must reach the whole value
    std::uint8_t* out = end;
    const auto store = [&](std::uint64_t word) { std::memcpy(out, &word, sizeof word); };
    store(base);
    out += sizeof base;

    std::uint64_t pending = 0;
    unsigned pendingBits = 0;
    const auto put = [&](std::uint64_t value, unsigned bits) {
        store(pending |= value << pendingBits);
        pendingBits += bits;
        out += pendingBits / 8;
        pending = bits == 64 ? 0 : pending >> (pendingBits & ~7U);
        pendingBits %= 8;
    };
    const auto at = [&](std::size_t index) { return static_cast<std::uint64_t>(get(zones[index])); };
    // Each put waits for the last, so narrow values go in four or two at a time.
    std::size_t i = 0;
    for (; width <= 14 && i + 4 <= zones.size(); i += 4)
        put(at(i) | at(i + 1) << width | at(i + 2) << 2 * width | at(i + 3) << 3 * width, 4 * width);
    for (; width <= 28 && i + 2 <= zones.size(); i += 2) put(at(i) | at(i + 1) << width, 2 * width);
    for (; i < zones.size(); ++i) put(at(i), width);
    if (pendingBits != 0) *out++ = static_cast<std::uint8_t>(pending);
    end = out;
    return static_cast<std::uint8_t>(width);
}

/// For ids, which are large but close together: the base is just below the smallest that is not 0.
template <class Getter>
std::uint8_t packFromBase(std::span<const Zone> zones, std::uint8_t*& end, Getter get) {
    std::uint64_t base = ~std::uint64_t{0};
    std::uint64_t largest = 0;
    for (const Zone& zone : zones) {
        const auto value = static_cast<std::uint64_t>(get(zone));
        base = std::min(base, value - 1);  // a 0 wraps around, so it never sets the base
        largest = std::max(largest, value);
    }
    return packColumn(zones, end, base, largest == 0 ? 0 : largest - base, [&](const Zone& zone) {
        const auto value = static_cast<std::uint64_t>(get(zone));
        return value - (base & -static_cast<std::uint64_t>(value != 0));
    });
}

}  // namespace

std::size_t ZoneBlock::pack(std::span<const Zone> zones, std::span<std::uint8_t, kMaxBytes> out) {
    assert(!zones.empty() && zones.size() <= kBlockZones && std::ranges::is_sorted(zones, {}, &Zone::start));
    // One pass finds the widths of the times, and whether any of the five fields that most blocks lack is used.
    std::uint64_t durations = 0;
    std::uint64_t childTimes = 0;
    std::uint64_t rare = 0;
    for (const Zone& zone : zones) {
        durations |= static_cast<std::uint64_t>(zone.duration);
        childTimes |= static_cast<std::uint64_t>(zone.childTime);
        rare |= raw(zone.facts.category) | raw(zone.facts.args) | raw(zone.facts.note) |
                static_cast<std::uint64_t>(zone.cpuTime + 1) | (zone.unfinished ? 1U : 0U);
    }
    std::uint8_t* at = out.data() + kFields;
    const Nanos origin = zones.front().start;
    std::fill_n(out.begin(), kFields, 0);
    out[Start] = packColumn(zones, at, 0, static_cast<std::uint64_t>(zones.back().start - origin),
                            [&](const Zone& zone) { return zone.start - origin; });
    out[Duration] = packColumn(zones, at, 0, durations, [](const Zone& zone) { return zone.duration; });
    out[Site] = packFromBase(zones, at, [](const Zone& zone) { return zone.facts.site; });
    out[ChildTime] = packColumn(zones, at, 0, childTimes, [](const Zone& zone) { return zone.childTime; });
    out[FirstChild] = packFromBase(zones, at, [](const Zone& zone) { return zone.firstChild; });
    if (rare != 0) {
        out[Category] = packFromBase(zones, at, [](const Zone& zone) { return zone.facts.category; });
        out[Args] = packFromBase(zones, at, [](const Zone& zone) { return zone.facts.args; });
        out[Note] = packFromBase(zones, at, [](const Zone& zone) { return zone.facts.note; });
        out[CpuTime] = packFromBase(zones, at, [](const Zone& zone) { return zone.cpuTime + 1; });
        out[Unfinished] = packFromBase(zones, at, [](const Zone& zone) { return zone.unfinished; });
    }
    return static_cast<std::size_t>(at - out.data());
}

bool ZoneBlock::isValid(std::span<const std::uint8_t> bytes, TimeRange time, ZoneIndex size, const ZoneLimits& limits) {
    // A load may reach 8 bytes further, where a file has at least its checksums.
    std::size_t needed = kFields;
    for (std::size_t field = 0; field < kFields && needed <= bytes.size(); ++field) {
        if (bytes[field] > 56 && bytes[field] != 64) return false;
        needed += bytes[field] == 0 ? 0 : 8 + (size * bytes[field] + 7) / 8;
    }
    if (needed > bytes.size()) return false;
    const ZoneBlock block(bytes.data(), time.start, size);
    const auto staysBelow = [&](Field field, std::uint64_t bound) {
        const PackedColumn& column = block.columns_[field];
        if (column.mask < bound && column.base < bound - column.mask) return true;
        const auto values = block.unpack(field);
        return std::all_of(values.begin(), values.begin() + size, [&](std::uint64_t value) { return value < bound; });
    };
    const auto length = static_cast<std::uint64_t>(time.length());
    if (!staysBelow(Start, length + 1) || !staysBelow(Duration, length + 1) ||
        !staysBelow(CpuTime, 2 * kTimeLimit + 2) || !staysBelow(Site, limits.sites) ||
        !staysBelow(Category, limits.strings) || !staysBelow(Note, limits.notes) ||
        !staysBelow(FirstChild, limits.children + 1))
        return false;
    const auto starts = block.unpack(Start);
    const auto durations = block.unpack(Duration);
    const auto childTimes = block.unpack(ChildTime);
    bool holds = starts[0] == 0 && starts[size - 1] + durations[size - 1] == length && childTimes[0] <= durations[0];
    for (ZoneIndex i = 1; i < size; ++i)
        holds = holds && starts[i - 1] + durations[i - 1] <= starts[i] && childTimes[i] <= durations[i];
    return holds;
}

std::array<std::uint64_t, kBlockZones> ZoneBlock::unpack(Field field) const {
    const std::uint8_t* const bits = columns_[field].bits;
    const std::uint64_t base = columns_[field].base;
    const std::uint64_t mask = columns_[field].mask;
    const std::size_t width = columns_[field].width;
    std::array<std::uint64_t, kBlockZones> values;
    // As many values as fit come out of each load.
    std::size_t i = 0;
    const auto take = [&]<std::size_t Count>() {
        for (; Count * width <= 56 && i + Count <= size_; i += Count) {
            const std::uint64_t word = load(bits + i * width / 8) >> (i * width % 8);
            for (std::size_t k = 0; k < Count; ++k) values[i + k] = word >> (k * width) & mask;
        }
    };
    take.template operator()<4>();
    take.template operator()<2>();
    for (; i < size_; ++i) values[i] = load(bits + i * width / 8) >> (i * width % 8) & mask;
    for (i = 0; base != 0 && i < size_; ++i) values[i] += base & -static_cast<std::uint64_t>(values[i] != 0);
    return values;
}

std::uint64_t ZoneBlock::withSite(SiteId wanted) const {
    const auto& [bits, base, mask, width] = columns_[Site];
    const std::uint64_t stored = wanted == SiteId::None ? 0 : raw(wanted) - base;
    if (stored > mask || (stored == 0 && wanted != SiteId::None)) return 0;
    if (width == 0 || width > 56) {
        std::uint64_t all = 0;
        for (ZoneIndex i = 0; i < size_; ++i) all |= std::uint64_t{site(i) == wanted} << i;
        return all;
    }
    // All the values of one load are compared at once: a field's top bit is left set only where it equals `stored`.
    const unsigned each = 56 / width;
    const std::uint64_t ones = ((std::uint64_t{1} << (each * width)) - 1) / mask;
    const std::uint64_t tops = ones << (width - 1);
    const std::uint64_t lows = tops - ones;
    const unsigned reciprocal = 65535 / width + 1;
    std::uint64_t found = 0;
    for (unsigned i = 0; i < size_; i += each) {
        const std::uint64_t different = (load(bits + i * width / 8) >> (i * width % 8)) ^ stored * ones;
        for (std::uint64_t equal = ~(((different & lows) + lows) | different) & tops; equal != 0; equal &= equal - 1) {
            const unsigned index = i + (static_cast<unsigned>(std::countr_zero(equal)) * reciprocal >> 16);
            found |= index < size_ ? std::uint64_t{1} << index : 0;
        }
    }
    return found;
}

std::uint64_t ZoneBlock::withSiteAmong(std::span<const std::uint8_t> wanted) const {
    const auto sites = unpack(Site);
    std::uint64_t found = 0;
    for (ZoneIndex i = 0; i < size_; ++i) found |= std::uint64_t{wanted[sites[i]]} << i;
    return found;
}

Zone ZoneBlock::zone(ZoneIndex i) const {
    return {.start = start(i),
            .duration = duration(i),
            .childTime = childTime(i),
            .cpuTime = cpuTime(i),
            .facts = {.site = site(i), .category = category(i), .note = note(i), .args = args(i)},
            .firstChild = static_cast<ZoneIndex>(value(FirstChild, i)),
            .unfinished = unfinished(i)};
}

}  // namespace zs
