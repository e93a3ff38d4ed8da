#pragma once

#include <cstdint>
#include <string>

namespace zs::perfetto {

enum class FieldOwner : std::uint8_t { Packet, TrackEvent, FtraceEvent };

/// Such as `ftrace event rss_stat`, to say what was left out.
std::string describeField(FieldOwner owner, std::uint32_t number);

}  // namespace zs::perfetto
