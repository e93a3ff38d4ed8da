#pragma once

#include "core/builder/trace_builder.h"
#include "core/formats/format.h"

/// Tracy's capture files.
namespace zs::tracy {

Confidence recognises(std::string_view head);

/// The file has no index and no checksum, so after damage it gives what came before.
void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options);

}  // namespace zs::tracy
