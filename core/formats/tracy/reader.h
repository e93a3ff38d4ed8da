#pragma once

#include "core/build/trace_builder.h"
#include "core/formats/load.h"

/// Tracy's capture files.
namespace zs::tracy {

bool recognises(std::string_view head);

/// The file has no index and no checksum, so after damage it gives what came before.
void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options);

}  // namespace zs::tracy
