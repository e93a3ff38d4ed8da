#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/model/trace.h"

namespace zs::ui {

/// Spans or values of the user's own making, drawn above the trace's tracks.
struct PinnedTrack {
    std::string title;
    std::string script;  ///< The SQL that makes it again.
    std::unique_ptr<ByteHeap> bytes = std::make_unique<ByteHeap>();
    std::vector<Lane> lanes;  ///< A span's site is its place in `labels`.
    std::vector<std::string> labels;
    Counter counter;  ///< It has points if there are no lanes.
};

}  // namespace zs::ui
