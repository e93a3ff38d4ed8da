#pragma once

#include <stop_token>

#include "core/io/byte_sink.h"
#include "core/model/trace.h"

namespace zs::chrome {

/// Writes zones, messages, counters and flows as Chrome JSON, and finishes `out`. Returns what the format has no
/// place for, each in a few words, such as `120 frames`.
std::vector<std::string> write(const Trace& trace, ByteSink& out, const std::stop_token& stop = {});

}  // namespace zs::chrome
