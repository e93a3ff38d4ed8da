#pragma once

#include "core/builder/trace_builder.h"

namespace zs {

/// Whether its frames' addresses always count from the start of their modules.
inline bool countsFromModuleStart(const Trace& trace) {
    return trace.recordedAs == "firefox" || trace.recordedAs == "pprof";
}

/// Gives each frame that is only an address its symbol, if this machine has the very file that it is in, by build id.
/// Then demangles the names of frames and zones. No stack may be added afterwards.
void nameFunctions(TraceBuilder& builder, const std::stop_token& stop);

}  // namespace zs
