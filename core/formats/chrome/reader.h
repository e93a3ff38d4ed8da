#pragma once

#include "core/build/trace_builder.h"
#include "core/formats/load.h"

/// Chrome's Trace Event JSON.
namespace zs::chrome {

bool recognises(std::string_view head);

/// Parses on all cores and holds only a few chunks of the text at a time.
void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options);

}  // namespace zs::chrome
