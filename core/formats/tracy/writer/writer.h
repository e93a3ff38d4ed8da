#pragma once

#include <stop_token>

#include "core/io/byte_sink.h"
#include "core/model/trace.h"

namespace zs::tracy {

/// Writes a capture as Tracy 0.9 did, which every later Tracy opens, and finishes `sink`. Returns what it has no place
/// for. Throws Error if the trace is beyond one of Tracy's limits.
std::vector<std::string> write(const Trace& trace, ByteSink& sink, const std::stop_token& stop);

}  // namespace zs::tracy
