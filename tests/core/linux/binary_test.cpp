#include <fmt/core.h>

#include "core/analysis/source/code_costs.h"
#include "core/platform/symbols.h"
#include "tests/support/traces.h"

using namespace zs;
using namespace zs::test;

TEST_CASE("a function's instructions come from its binary, and only from one with the right build id") {
    const std::string self = std::filesystem::read_symlink("/proc/self/exe").string();
    const std::unique_ptr<Binary> binary = Binary::open(self, "");
    REQUIRE(binary != nullptr);
    const auto main = std::ranges::find(binary->functions, "main", &Binary::Function::symbol);
    REQUIRE(main != binary->functions.end());
    CHECK(binary->functionAt(main->address + 1) == &*main);
    CHECK(Binary::open(self, "0123456789abcdef") == nullptr);

    const Trace trace =
        loadText(fmt::format("tests 1/1 1.000000: 500 cpu-clock:\n\t{:x} main+0x0 ({})\n", main->address, self));
    const StringId name = findCallName(trace, "main").value_or(StringId());
    const CodeCosts costs = codeCosts(trace, usualQueryFor(trace, name), {name}, {});
    REQUIRE(costs.instructions.size() > 2);
    CHECK(std::pair(costs.instructions[0].cost.self, costs.instructions[1].cost.self) ==
          std::pair<std::int64_t, std::int64_t>(500, 0));
}

TEST_CASE("in a large program at a fixed address, an offset from its start is not taken for an address") {
    const std::unique_ptr<Binary> binary = Binary::open(std::filesystem::read_symlink("/proc/self/exe"), "");
    REQUIRE(binary != nullptr);
    binary->base = 0x40'0000;
    CHECK(binary->addressOf(0x14a'ca13, true) == 0x18a'ca13);
    CHECK(binary->addressOf(0x18a'ca13, false) == 0x18a'ca13);
    CHECK(binary->addressOf(0x1000, false) == 0x40'1000);
}
