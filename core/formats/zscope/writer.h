#pragma once

#include <stop_token>

#include "core/io/byte_sink.h"
#include "core/io/progress.h"
#include "core/model/trace.h"

namespace zs::zscope {

/// Writes all of the trace, with its statistics and with `marks` in the place of its own, and finishes `out`.
void write(const Trace& trace, const std::vector<Bookmark>& marks, ByteSink& out, const std::stop_token& stop = {},
           Progress* progress = nullptr, bool compresses = false);

}  // namespace zs::zscope
