#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include "core/base/time.h"
#include "core/model/ids.h"

// What differs between the versions of Tracy's protocol. Nothing outside this and event_table.cpp knows a version.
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
    LockEnd,
    LockMark,
    PoolName,
    Allocate,
    Free,
    FreeAll,
    PlotInt,
    PlotFloat,
    PlotDouble,
    PlotTagged,  ///< Its Format says which of those three.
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
    Parameter,
    // From here on they still count after the user has stopped the capture.
    Terminate,
    Text,
    SecondText,
    KeyedText,  ///< Either of those, in the order in which the event uses them.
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
    SourceFile,
    NoSourceFile,
    Code,
    NoCode,
    NoAnswer,
};

enum class Field : std::uint8_t {
    Unused,
    Time,
    GpuTime,
    Thread,
    NewThread,
    Owner,  ///< In place of a ThreadContext before it.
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

/// What an event uses that is sent by itself, apart from text.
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
    // These are Requests.
    Parameter,
    Code,
    SourceFile,
    Upload,
    UploadPart,
};

// The first releases have no handshake, and so no numbers of their own.
inline constexpr std::int32_t kTracy01 = -2;
inline constexpr std::int32_t kTracy03 = -1;

struct Protocol {
    std::int32_t number = 0;
    std::string releases;
    std::array<std::uint8_t, raw(Query::UploadPart) + 1> queries{};

    bool hasHandshake = number >= 0;
    bool welcomeHasHost = hasHandshake;
    bool countsFrames = number >= 3;  ///< Before, an address has one stack frame.
    bool welcomeHasPlatform = number >= 8;
    bool marksConnection = number >= 9;
    bool sendsBc1 = number >= 12;
    bool serialLocks = number >= 15;  ///< Before, a lock's events come thread by thread.
    bool welcomeHasPid = number >= 17;
    bool gpuTimeDeltas = number >= 21;
    bool gpuLanes = number >= 18;
    bool welcomeHasPeriod = number >= 27;
    bool namesImages = number >= 27;
    bool welcomeHasArchitecture = number >= 29;
    std::size_t queryBytes = number >= 29 ? 13 : 9;
    bool acknowledges = number >= 29;  ///< What has no other answer.
    bool welcomeHasCpuId = number >= 31;
    bool shortScriptFrames = number >= 36;
    bool keysTexts = number < 38;
    bool welcomeHasCodeFlag = number >= 40;
    bool stacksComeFirst = number >= 42;
    bool welcomeHasBuildTime = number >= 45;
    bool sendsSource = number >= 46;
    bool welcomeJoinsFlags = number >= 48;
    bool numbersSources = number >= 63;  ///< Before, the answers only come in order.
    bool valuesInHex = number >= 74;  ///< As that release's viewer writes a zone's value.
    bool welcomeHasDelay = number < 75;

    [[nodiscard]] std::string encode(Query query, std::uint64_t subject, std::uint32_t extra = 0) const;
};

/// The releases, newest first, and then the development builds between them.
std::span<const Protocol> protocols();
/// Null if it is none of those.
const Protocol* findProtocol(std::uint32_t number);
inline constexpr std::string_view kReleasesRead = "0.1 to 0.14";

}  // namespace zs::tracy::wire
