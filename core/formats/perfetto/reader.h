#pragma once

#include "core/builder/trace_builder.h"
#include "core/formats/format.h"

// Perfetto's protobuf traces.
namespace zs::perfetto {

Confidence recognises(std::string_view head);
void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options);

}  // namespace zs::perfetto
