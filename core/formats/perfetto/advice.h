#pragma once

#include "core/formats/perfetto/context.h"

namespace zs::perfetto {

/// Notes, among the trace's properties and its metadata, the settings of a TraceConfig that tend to lose events or to
/// make them useless.
void advise(Context& context, std::string_view config);

}  // namespace zs::perfetto
