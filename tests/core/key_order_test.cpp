#include "core/io/key_order.h"

#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

TEST_CASE("property: sorting by key gives the order of a plain stable sort") {
    Random random(1);
    for (int round = 0; round < 40; ++round) {
        std::vector<std::int64_t> numbers(random.scaled(15));
        const auto bits = static_cast<int>(random.below(63));
        for (std::int64_t& number : numbers) number = random.scaled(bits) * (round % 2 == 0 ? 1 : random.below(3) - 1);
        std::vector<std::uint64_t> expected;
        while (expected.size() < numbers.size()) expected.push_back(expected.size());
        std::ranges::stable_sort(expected, {}, [&](std::uint64_t index) { return numbers[index]; });
        const BigVector<Keyed> order =
            orderOf(numbers.size(), [&](std::size_t index) { return keyOfSigned(numbers[index]); });
        CHECK(std::ranges::equal(order, expected, {}, &Keyed::index));
    }
}
