#include "core/base/problems.h"

#include <fmt/core.h>

#include <algorithm>

namespace zs {
namespace {

void keepOffset(std::vector<std::uint64_t>& offsets, std::uint64_t offset) {
    offsets.insert(std::upper_bound(offsets.begin(), offsets.end(), offset), offset);
    if (offsets.size() > Problems::kMaxOffsets) offsets.pop_back();
}

}  // namespace

void Problems::report(const ProblemKind& kind, std::optional<std::uint64_t> offset, std::string_view detail,
                      std::uint64_t count) {
    if (count == 0) return;
    Problem& entry = entries_[{std::string(kind.key), std::string(detail)}];
    if (entry.count == 0) {
        entry.kind = kind.key;
        entry.message = detail.empty() ? std::string(kind.message) : fmt::format("{}: {}", kind.message, detail);
    }
    entry.count += count;
    if (offset) keepOffset(entry.offsets, *offset);
}

void Problems::merge(const Problems& other) {
    for (const auto& [key, problem] : other.entries_) {
        const auto [entry, isNew] = entries_.try_emplace(key, problem);
        if (isNew) continue;
        entry->second.count += problem.count;
        for (const std::uint64_t offset : problem.offsets) keepOffset(entry->second.offsets, offset);
    }
}

double Problems::counterValue(std::int64_t value, std::uint64_t offset) {
    const auto real = static_cast<double>(value);
    if (real >= 0x1p63 || static_cast<std::int64_t>(real) != value) report(problem::kRoundedValue, offset);
    return real;
}

std::uint64_t Problems::total() const {
    std::uint64_t sum = 0;
    for (const auto& entry : entries_) sum += entry.second.count;
    return sum;
}

std::uint64_t Problems::count(const ProblemKind& kind) const {
    std::uint64_t sum = 0;
    for (const auto& entry : entries_) sum += entry.second.kind == kind.key ? entry.second.count : 0;
    return sum;
}

std::vector<Problem> Problems::list() const {
    std::vector<Problem> all;
    all.reserve(entries_.size());
    for (const auto& entry : entries_) all.push_back(entry.second);
    return all;
}

}  // namespace zs
