#pragma once

#include "core/build/trace_builder.h"
#include "core/formats/load.h"

// ftrace and atrace text: plain, packed by `atrace -z`, or inside a systrace HTML page.
namespace zs::systrace {

bool recognises(std::string_view head);
void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options);

/// Plain text that another format holds. It is never taken for a page, which could hold that format again without end.
void readText(std::string_view text, TraceBuilder& builder, const LoadOptions& options);

}  // namespace zs::systrace
