#pragma once

#include <stop_token>

#include "core/model/trace.h"

namespace zs {

enum class Lifetime : std::uint8_t {
    Leaked,  ///< Made in the range and never freed.
    AliveAtEnd,  ///< Alive at the moment the range ends.
    AliveDuring,  ///< Alive at some moment of the range.
    MadeDuring,
};

struct AllocationQuery {
    std::size_t pool = 0;
    Lifetime lifetime = Lifetime::Leaked;
    TimeRange range = kAllTime;
    bool operator==(const AllocationQuery&) const = default;
};

struct Allocations {
    std::size_t pool = 0;
    std::vector<std::size_t> indices;  ///< In time order.
    std::uint64_t bytes = 0;
};

Allocations findAllocations(const Trace& trace, const AllocationQuery& query, const std::stop_token& stop = {});

/// A function on the way to some allocations.
struct AllocationNode {
    StringId function{};  ///< Empty for allocations with no call stack.
    std::uint32_t depth = 0;
    std::size_t end = 0;  ///< The nodes under it come next, up to this one.
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;
};

/// By call stack from the outermost function in, depth first, and most bytes first among siblings.
std::vector<AllocationNode> allocationTree(const Trace& trace, const Allocations& allocations,
                                           const std::stop_token& stop = {});

}  // namespace zs
