#pragma once

#include "core/builder/trace_builder.h"
#include "core/formats/format.h"

// ftrace and atrace text: plain, packed by `atrace -z`, or inside a systrace HTML page.
namespace zs::systrace {

Confidence recognises(std::string_view head);
void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options);

/// Plain text that another format holds. It is never taken for a page, which could hold that format again without end.
void readText(ByteSource& source, TraceBuilder& builder, const LoadOptions& options);

}  // namespace zs::systrace
