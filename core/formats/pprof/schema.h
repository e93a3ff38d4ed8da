#pragma once

#include <cstdint>

// The numbers of the fields in pprof's profile.proto.
// clang-format off
namespace zs::pprof::pb {

struct Profile { enum : std::uint8_t { SampleType = 1, Sample = 2, Mapping = 3, Location = 4, Function = 5, String = 6,
    TimeNanos = 9, DurationNanos = 10, PeriodType = 11, Comment = 13, DefaultSampleType = 14, Last = 15 }; };
struct ValueType { enum : std::uint8_t { Type = 1, Unit = 2 }; };
struct Sample { enum : std::uint8_t { LocationId = 1, Value = 2, Label = 3 }; };
struct Label { enum : std::uint8_t { Key = 1, Text = 2 }; };
struct Mapping { enum : std::uint8_t { Id = 1, Start = 2, Limit = 3, FileOffset = 4, File = 5, BuildId = 6, HasFunctions = 7 }; };
struct Location { enum : std::uint8_t { Id = 1, MappingId = 2, Address = 3, Line = 4 }; };
struct Line { enum : std::uint8_t { FunctionId = 1, Number = 2 }; };
struct Function { enum : std::uint8_t { Id = 1, Name = 2, SystemName = 3, File = 4, StartLine = 5 }; };

}  // namespace zs::pprof::pb
// clang-format on
