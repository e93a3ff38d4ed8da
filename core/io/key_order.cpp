#include "core/io/key_order.h"

#include <array>
#include <bit>
#include <utility>

namespace zs {

void sortByKey(BigVector<Keyed>& entries) {
    constexpr int kDigitBits = 11;
    constexpr std::uint64_t kDigit = (1 << kDigitBits) - 1;
    if (entries.size() < kDigit) return stableSortBy(entries, &Keyed::key);
    if (std::ranges::is_sorted(entries, {}, &Keyed::key)) return;
    std::uint64_t differing = 0;
    for (const Keyed& entry : entries) differing |= entry.key ^ entries.front().key;
    BigVector<Keyed> other(entries.size());
    std::array<std::size_t, kDigit + 1> places{};
    while (differing != 0) {
        const int shift = std::countr_zero(differing);
        differing &= ~(kDigit << shift);
        places.fill(0);
        for (const Keyed& entry : entries) ++places[entry.key >> shift & kDigit];
        for (std::size_t total = 0; std::size_t& place : places) total += std::exchange(place, total);
        for (const Keyed& entry : entries) other[places[entry.key >> shift & kDigit]++] = entry;
        entries.swap(other);
    }
}

}  // namespace zs
