#pragma once

#include "core/builder/trace_builder.h"
#include "core/formats/systrace/line.h"

namespace zs::systrace {

/// An event's fields, under the kernel's names for them. Text that has no pairs is the one field `text`.
std::vector<Arg> fieldsOf(const Line& line, TraceBuilder& builder, std::uint64_t offset);

}  // namespace zs::systrace
