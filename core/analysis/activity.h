#pragma once

#include <stop_token>

#include "core/model/trace.h"

namespace zs {

/// For each of `buckets` equal parts of the trace, how many zones were open on average, on all threads and at
/// all depths. It reads summaries, so the cost follows lanes times buckets.
std::vector<float> computeActivity(const Trace& trace, std::size_t buckets, const std::stop_token& stop = {});

}  // namespace zs
