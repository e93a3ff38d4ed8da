#pragma once

#include "core/analysis/explain/profile.h"

// What a zone's own time went on, where the trace has more than zones.
namespace zs {

/// What the slow instance had of something, and what a typical one has.
struct Amounts {
    double actual = 0;
    double expected = 0;
};

struct OwnTime {
    struct Function {
        StringId name{};
        Amounts time;
    };
    std::vector<Function> functions;  ///< Those whose samples grew most, most first.
    std::optional<Amounts> allocations;  ///< This and the next two only if they grew by much.
    std::optional<Amounts> bytes;
    std::optional<Amounts> pageFaults;
};

/// In the self time of a name, or with no site outside all zones of the stints. `weight` makes one instance of the
/// typical side's sums.
OwnTime ownTimeOf(const Inquiry& inquiry, const Profile& profile, SiteId site, double weight);

/// The mean frequency in kHz of the cores that the stints ran on, if the trace has it.
std::optional<double> frequencyDuring(const Trace& trace, std::span<const Stint> stints);

}  // namespace zs
