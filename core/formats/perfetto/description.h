#pragma once

#include "core/formats/perfetto/layout.h"

// The packets that describe the machine and the recording.
namespace zs::perfetto {

/// False if the packet's data is of no such kind.
bool readDescription(Context& context, const Field& data);
/// Keeps the readings of a snapshot that the clocks have taken in.
void keepClockReadings(Context& context, std::string_view snapshot, std::uint32_t number);

}  // namespace zs::perfetto
