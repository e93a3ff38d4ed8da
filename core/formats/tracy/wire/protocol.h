#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "core/base/time.h"
#include "core/model/ids.h"

// How each version of Tracy's protocol numbers and lays out its events. Nothing outside this table knows a version.
namespace zs::tracy::wire {

enum class Kind : std::uint8_t {
    Unknown,
    Ignored,
    ThreadContext,
    ZoneBegin,
    ZoneEnd,
    ZoneText,
    ZoneName,
    ZoneColor,
    ZoneValue,
    Message,
    AppInfo,
    StackPayload,
    ScriptStackPayload,
    ThreadStack,
    SerialStack,
    LocationPayload,
    Sample,
    WaitSample,
    HardwareSample,
    ThreadGroup,
    FiberEnter,
    FiberLeave,
    CrashReport,
    // In the order of LockAction.
    LockWait,
    LockObtain,
    LockRelease,
    LockSharedWait,
    LockSharedObtain,
    LockSharedRelease,
    LockAnnounce,
    LockName,
    LockMark,
    PoolName,
    Allocate,
    Free,
    FreeAll,
    PlotInt,
    PlotFloat,
    PlotDouble,
    PlotConfig,
    SystemLoad,
    SystemPower,
    GpuContext,
    GpuContextName,
    GpuBegin,
    GpuEnd,
    GpuTime,
    GpuCalibration,
    GpuSync,
    GpuNote,
    ContextSwitch,
    Wakeup,
    TidToPid,
    FrameMark,
    FrameStart,
    FrameEnd,
    Vsync,
    ImagePayload,
    FrameImage,
    SectionEnter,
    SectionLeave,
    SectionSetup,
    // From here on they still count after the user has stopped the capture.
    Terminate,
    Text,
    SecondText,
    String,
    ThreadName,
    PlotName,
    FrameName,
    FiberName,
    ProcessName,
    SystemThreadName,
    Location,
    FrameCount,
    StackFrame,
    Symbol,
    NoAnswer,
};

enum class Field : std::uint8_t {
    Unused,
    Time,
    GpuTime,
    Thread,
    NewThread,
    Id,
    Location,
    Name,
    Function,
    File,
    Line,
    Address,
    Size,
    Value,
    Color,
    Meta,
    Flags,
    Query,
    Context,
    Cpu,
    Reason,
    State,
    Format,
    Steps,
    Fill,
    Width,
    Height,
    Length,  ///< Of the bytes that follow.
};
inline constexpr std::size_t kFieldCount = raw(Field::Length) + 1;

/// What an event's Time counts from. The last three are running references, which each event moves.
enum class Clock : std::uint8_t { None, Absolute, Thread, Serial, Scheduling };

/// What an event uses that was sent before it, apart from text.
enum Takes : std::uint8_t { TakesNothing = 0, TakesThreadStack = 1, TakesSerialStack = 2, TakesPool = 4 };

struct EventLayout {
    Kind kind = Kind::Unknown;
    Clock clock = Clock::None;
    std::uint8_t takes = TakesNothing;
    std::uint8_t size = 0;
    std::uint16_t lengthBias = 0;
    std::uint64_t timeBias = 0;  ///< For a Time that is not negative.
    std::array<std::uint8_t, kFieldCount> offsets{};
    std::array<std::uint64_t, kFieldCount> masks{};  ///< 0 for a field that it lacks.
};

/// One event, in a buffer that may be read 8 bytes past its end.
struct Event {
    const EventLayout* layout = nullptr;
    const char* payload = nullptr;
    std::string_view bytes;  ///< Those that its Length counts.
    Nanos time = 0;  ///< If it has a clock.

    [[nodiscard]] Kind kind() const { return layout->kind; }
    [[nodiscard]] bool has(Field field) const { return layout->masks[raw(field)] != 0; }
    /// 0 for a field that it lacks.
    std::uint64_t operator[](Field field) const {
        std::uint64_t word = 0;
        std::memcpy(&word, payload + layout->offsets[raw(field)], sizeof word);
        return word & layout->masks[raw(field)];
    }
    /// For a signed or a floating-point field.
    template <class T>
    [[nodiscard]] T as(Field field) const {
        const std::uint64_t word = (*this)[field];
        T value{};
        std::memcpy(&value, &word, sizeof value);
        return value;
    }
};

enum class Query : std::uint8_t {
    Terminate,
    String,
    ThreadName,
    Location,
    PlotName,
    FrameName,
    FiberName,
    SystemName,
    // The program answers these in the background, and may take long.
    StackFrame,
    Symbol,
};

struct Protocol {
    std::uint32_t number = 0;
    std::string_view releases;
    bool welcomeHasDelay = number < 76;
    bool packsTimes = number >= 82;
    bool valuesInHex = number >= 74;  ///< As that release's viewer writes a zone's value.
    std::array<std::uint8_t, raw(Query::Symbol) + 1> queries{};
    std::array<EventLayout, 256> events{};
};

/// Newest first.
std::span<const Protocol> protocols();
/// Null if it is none of those.
const Protocol* findProtocol(std::uint64_t number);

}  // namespace zs::tracy::wire
