#pragma once

#include <chrono>

#include "ui/session.h"

namespace zs::ui {

/// While a large file loads, loads ever longer parts of its start beside it, so that there is something to see.
class Glimpses {
public:
    /// A load that is half done after `patience` gets none.
    explicit Glimpses(std::chrono::milliseconds patience) : due_(std::chrono::steady_clock::now() + patience) {}

    /// Call once a frame, with the progress of the whole load. Returns each part once.
    std::shared_ptr<Session> update(Workers& workers, const FileSet& files, const Progress& progress);

private:
    std::chrono::steady_clock::time_point due_;
    std::optional<std::vector<std::uint64_t>> sizes_;  // still to come, the next one last
    Computed<std::uint64_t, std::shared_ptr<Session>> part_;
};

}  // namespace zs::ui
