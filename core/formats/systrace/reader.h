#pragma once

#include "core/build/trace_builder.h"
#include "core/formats/load.h"

// ftrace and atrace text: plain, packed by `atrace -z`, or inside a systrace HTML page.
namespace zs::systrace {

bool recognises(std::string_view head);
void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options);

}  // namespace zs::systrace
