#pragma once

#include "core/builder/trace_builder.h"
#include "core/formats/format.h"

// The profiles.json of QProfile, a profiler for Delphi: totals for each chain of calls.
namespace zs::qprofile {

Confidence recognises(std::string_view head);
void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options);

}  // namespace zs::qprofile
