#pragma once

#include <cstdint>

namespace zs {

/// What a declared column means, where its type does not say. core/model/schema.h shows a declaration.
struct Role {
    bool isTime = false;  ///< A moment: a merge shifts it, and a part keeps the rows whose times touch its range.
    bool isSorted = false;  ///< The table is in order of it.
    bool isEnd = false;  ///< It is not before the row's previous time, and may be kNoEnd.
    bool mayBeNone = false;  ///< For a track or a system thread. A row that needs one goes when that one goes.
    std::uint64_t most = UINT64_MAX;
};

inline constexpr Role kTime{.isTime = true};
inline constexpr Role kSortedTime{.isTime = true, .isSorted = true};
inline constexpr Role kEndTime{.isTime = true, .isEnd = true};
inline constexpr Role kOrNone{.mayBeNone = true};

/// From 0 to `last`, which is a number or an enum's last value.
constexpr Role upTo(auto last) { return {.most = static_cast<std::uint64_t>(last)}; }

}  // namespace zs
