#pragma once

#include <cstdint>
#include <string>

namespace zs::perfetto {

enum class FieldOwner : std::uint8_t { Packet, TrackEvent };

/// Such as `packet heap_graph`, to say what was left out.
std::string describeField(FieldOwner owner, std::uint32_t number);

}  // namespace zs::perfetto
