#pragma once

#include <optional>
#include <string_view>

#include "core/base/time.h"
#include "core/model/column.h"
#include "core/model/ids.h"

namespace zs {

/// Why such a trace has no median, histogram or instances, for the user.
inline constexpr std::string_view kOnlyTotals = "the file has totals for each chain of calls, and no single calls";

/// The totals of one function under one chain of callers, from a profiler that keeps no single calls.
struct CallChain {
    static constexpr std::uint32_t kNoParent = UINT32_MAX;

    SiteId site{};
    TrackId thread{};
    std::uint32_t parent = kNoParent;
    std::uint32_t depth = 0;
    std::uint64_t runs = 0;
    std::optional<Nanos> total;
    Nanos childTime = 0;
    std::optional<Nanos> min;
    std::optional<Nanos> max;
    std::optional<Nanos> firstStart;
    std::optional<Nanos> lastStart;
    std::uint32_t recursion = 0;  ///< The deepest that it called itself directly; that time is counted once.
    std::uint32_t firstOrigin = 0;
    std::uint32_t originCount = 0;

    [[nodiscard]] std::optional<Nanos> self() const {
        return total ? std::optional(std::max<Nanos>(*total - childTime, 0)) : std::nullopt;
    }
};

struct CallChains {
    Column<CallChain> chains;  ///< Each is followed by all that are under it.
    Column<StringId> origins;  ///< The functions that queued an asynchronous call.
};

}  // namespace zs
