#pragma once

#include "core/build/trace_builder.h"
#include "core/formats/load.h"

// Perfetto's protobuf traces.
namespace zs::perfetto {

bool recognises(std::string_view head);
void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options);

}  // namespace zs::perfetto
