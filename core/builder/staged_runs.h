#pragma once

#include <array>

#include "core/io/big_vector.h"
#include "core/model/scheduling.h"

namespace zs {

/// A queue of one thread's runs, at about 13 bytes each. Thousands of threads take turns, and each must gather a block
/// of runs before they can be packed.
class StagedRuns {
public:
    void push(const Run& run);
    [[nodiscard]] std::size_t size() const { return size_; }
    /// Removes the first `count`, and returns them.
    std::vector<Run> take(std::size_t count);

private:
    /// What is seldom different from the run before.
    using Details = std::array<std::uint32_t, 8>;

    BigVector<std::uint8_t> bytes_;
    std::size_t used_ = 0;
    std::size_t size_ = 0;
    Nanos pushedEnd_ = 0;
    Nanos takenEnd_ = 0;
    Details pushed_{};
    Details taken_{};
};

}  // namespace zs
