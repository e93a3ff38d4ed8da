#pragma once

#include <compare>
#include <cstdint>
#include <type_traits>

namespace zs {

enum class StringId : std::uint32_t { Empty };
enum class SiteId : std::uint32_t { None };
enum class NoteId : std::uint32_t { None };
enum class StackId : std::uint32_t { None };
enum class FrameId : std::uint32_t { None };
enum class ModuleId : std::uint32_t { None };
enum class SampleSetId : std::uint32_t {};
enum class ArgsId : std::uint64_t { None };
enum class ProcessId : std::uint32_t {};
enum class TrackId : std::uint32_t { None = UINT32_MAX };
enum class LaneId : std::uint32_t {};
enum class CounterId : std::uint32_t {};

/// Any thread of the machine, traced or not.
enum class SystemThreadId : std::uint32_t { None = UINT32_MAX };

using ZoneIndex = std::uint32_t;
using MessageIndex = std::uint32_t;

template <class Id>
    requires std::is_enum_v<Id>
constexpr auto raw(Id id) {
    return static_cast<std::underlying_type_t<Id>>(id);
}

struct ZoneId {
    LaneId lane{};
    ZoneIndex index = 0;
    auto operator<=>(const ZoneId&) const = default;
};

}  // namespace zs
