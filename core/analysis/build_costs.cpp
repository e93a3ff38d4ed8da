#include "core/analysis/build_costs.h"

#include <absl/container/flat_hash_map.h>

#include <filesystem>

#include "core/platform/symbols.h"

namespace zs {
namespace {

/// `std::vector<int>::at` becomes `std::vector<>::at`.
std::string withoutArguments(std::string_view name) {
    std::string plain;
    int depth = 0;
    for (const char c : name) {
        const bool isOperator = depth == 0 && (plain.ends_with("operator") || plain.ends_with("operator<"));
        depth -= c == '>' && depth > 0 ? 1 : 0;
        if (depth == 0) plain += c;
        depth += c == '<' && !isOperator ? 1 : 0;
    }
    return plain;
}

std::string nameOf(BuildStep::Kind kind, std::string_view subject) {
    switch (kind) {
        case BuildStep::Kind::Header: return std::filesystem::path(subject).lexically_normal().generic_string();
        case BuildStep::Kind::Template: return withoutArguments(subject);
        default: return demangled(subject);
    }
}

}  // namespace

std::vector<BuildCost> buildCosts(const Trace& trace, const Conventions& conventions, BuildStep::Kind kind) {
    std::vector<BuildCost> costs;
    absl::flat_hash_map<StringId, std::size_t> placeOfSubject;
    absl::flat_hash_map<std::string, std::size_t> placeOfName;
    absl::flat_hash_map<std::pair<std::size_t, ProcessId>, Nanos> countedUntil;
    for (const BuildStep& step : conventions.buildSteps) {
        if (step.kind != kind) continue;
        const auto [entry, isNew] = placeOfSubject.try_emplace(step.subject);
        if (isNew) {
            std::string name = nameOf(kind, trace.strings[step.subject]);
            entry->second = placeOfName.try_emplace(name, costs.size()).first->second;
            if (entry->second == costs.size()) costs.push_back({.name = std::move(name), .longest = step.zone});
        }
        BuildCost& cost = costs[entry->second];
        const TimeRange time = trace.zone(step.zone).range();
        const auto [until, isNewFile] =
            countedUntil.try_emplace({entry->second, trace.track(trace.trackOf(step.zone)).process}, time.start);
        ++cost.count;
        cost.files += isNewFile ? 1 : 0;
        cost.total = addDurations(cost.total, std::max<Nanos>(time.end - std::max(time.start, until->second), 0));
        until->second = std::max(until->second, time.end);
        if (time.length() > trace.zone(cost.longest).duration) cost.longest = step.zone;
    }
    std::ranges::stable_sort(costs, std::greater(), &BuildCost::total);
    return costs;
}

}  // namespace zs
