#pragma once

#include "core/io/task.h"

namespace zs {

/// Calls `work(index, worker)` for every index below `count`, with `worker` below workerCount().
/// The caller works too, so loops may nest. The first exception stops the rest and is thrown again here.
void parallelFor(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

/// A stream of items, each held in one of a few slots that the caller owns and that are used again.
struct Pipeline {
    std::size_t slots = 0;
    std::function<bool(std::size_t)> produce;  ///< One at a time, in order; false at the end.
    std::function<void(std::size_t)> transform;  ///< On all cores.
    std::function<void(std::size_t)> consume;  ///< One at a time, in order.

    void run() const;
};

}  // namespace zs
