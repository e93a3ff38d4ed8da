#pragma once

#include "core/builder/trace_builder.h"
#include "core/formats/format.h"

/// Chrome's Trace Event JSON.
namespace zs::chrome {

Confidence recognises(std::string_view head);

/// Parses on all cores and holds only a few chunks of the text at a time.
void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options);

}  // namespace zs::chrome
