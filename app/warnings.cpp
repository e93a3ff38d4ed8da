#include "app/warnings.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/base/units.h"

namespace zs::app {

void warnOf(Console& console, const Problems& all) {
    // A recording of a whole system has dozens of kinds that are not shown, which would bury the answer.
    constexpr std::ptrdiff_t kMostKinds = 3;
    const std::vector<Problem> problems = all.list();
    const std::ptrdiff_t kinds = std::ranges::count(problems, problem::kUnsupported.key, &Problem::kind);
    for (const Problem& problem : problems) {
        if (kinds <= kMostKinds || problem.kind != problem::kUnsupported.key)
            console.err << "warning: " << describeProblem(problem) << '\n';
    }
    if (kinds > kMostKinds)
        console.err << "warning: Data of " << kinds
                    << " kinds that are not shown was ignored; `zonescope info` lists them\n";
}

std::string describeProblem(const Problem& problem) {
    const std::string where = problem.offsets.empty() ? ""
                                                      : fmt::format(", {}at byte {}", problem.count > 1 ? "first " : "",
                                                                    problem.offsets.front());
    return fmt::format("{} ({}{})", printable(problem.message), formatCount(problem.count, "time"), where);
}

void noteLeftOut(Console& console, std::uint64_t count, std::string_view why) {
    if (count > 0) console.err << fmt::format("note: left out {} {}\n", formatCount(count, "zone"), why);
}

}  // namespace zs::app
