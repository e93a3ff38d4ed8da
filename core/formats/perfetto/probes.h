#pragma once

#include "core/formats/perfetto/context.h"

// What Perfetto's probes read from /proc and from Android's log.
namespace zs::perfetto {

void readProcessTree(Context& context, std::string_view tree);
void readProcessStats(Context& context, std::string_view stats);
void readAndroidLog(Context& context, std::string_view log);

}  // namespace zs::perfetto
