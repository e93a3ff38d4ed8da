#pragma once

#include <queue>
#include <vector>

#include "core/base/time.h"

namespace zs {

/// Gives each span, in order of start, the first row that is free. A new row has the next number.
class RowAllocator {
public:
    std::size_t place(TimeRange span) {
        for (; !busyUntil_.empty() && busyUntil_.top().first <= span.start; busyUntil_.pop())
            free_.push(busyUntil_.top().second);
        if (free_.empty()) free_.push(busyUntil_.size());
        const std::size_t row = free_.top();
        free_.pop();
        busyUntil_.emplace(span.end, row);
        return row;
    }

private:
    template <class T>
    using MinHeap = std::priority_queue<T, std::vector<T>, std::greater<>>;

    MinHeap<std::pair<Nanos, std::size_t>> busyUntil_;
    MinHeap<std::size_t> free_;
};

}  // namespace zs
