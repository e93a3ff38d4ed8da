#pragma once

#include "core/formats/perfetto/context.h"

namespace zs::perfetto {

/// Reads the threads and the scheduling of a system that has no ftrace, such as QNX. False if the packet's data is of
/// no such kind.
bool readOtherKernel(Context& context, const Field& data);

}  // namespace zs::perfetto
