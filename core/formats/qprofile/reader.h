#pragma once

#include "core/build/trace_builder.h"
#include "core/formats/load.h"

// The profiles.json of QProfile, a profiler for Delphi: totals for each chain of calls.
namespace zs::qprofile {

bool recognises(std::string_view head);
void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options);

}  // namespace zs::qprofile
