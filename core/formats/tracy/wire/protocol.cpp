#include "core/formats/tracy/wire/protocol.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace zs::tracy::wire {
namespace {

struct Part {
    Field field = Field::Unused;
    std::uint8_t bytes = 0;
};

struct Versions {
    std::uint32_t first = 0;
    std::uint32_t last = UINT32_MAX;
};

struct Row {
    Versions versions;
    Kind kind = Kind::Unknown;
    std::array<Part, 8> parts{};
    Clock clock = Clock::None;
    std::uint8_t takes = TakesNothing;
    bool mayPackTime = false;
    std::uint16_t lengthBias = 0;
};

constexpr Versions kAll;
constexpr Versions from(std::uint32_t first) { return {.first = first}; }
constexpr Versions upTo(std::uint32_t last) { return {.last = last}; }

/// An event's type byte is its place among the rows that its protocol has.
std::vector<Row> eventRows() {
    using enum Kind;
    using enum Clock;
    const auto unused = [](std::uint8_t bytes) { return Part{Field::Unused, bytes}; };
    constexpr Part kTime{Field::Time, 8};
    constexpr Part kTime32{Field::Time, 4};
    constexpr Part kTime16{Field::Time, 2};
    constexpr Part kGpuTime{Field::GpuTime, 8};
    constexpr Part kTid{Field::Thread, 4};
    constexpr Part kId{Field::Id, 4};
    constexpr Part kWhere{Field::Location, 8};
    constexpr Part kName{Field::Name, 8};
    constexpr Part kShortName{Field::Name, 7};
    constexpr Part kAddress{Field::Address, 8};
    constexpr Part kValue{Field::Value, 8};
    constexpr Part kSize{Field::Size, 6};
    constexpr Part kRgb{Field::Color, 3};
    constexpr Part kMeta{Field::Meta, 1};
    constexpr Part kFlags{Field::Flags, 1};
    constexpr Part kQuery{Field::Query, 2};
    constexpr Part kContext{Field::Context, 1};
    constexpr Part kCpu{Field::Cpu, 1};
    constexpr Part kLine{Field::Line, 4};
    constexpr Part kLength{Field::Length, 2};
    constexpr Part kLongLength{Field::Length, 4};
    constexpr Part kNewTid{Field::NewThread, 4};
    constexpr Part kReason{Field::Reason, 1};
    constexpr Part kState{Field::State, 1};
    constexpr std::uint8_t kOwn = TakesThreadStack;
    constexpr std::uint8_t kShared = TakesSerialStack;
    constexpr bool kPacked = true;
    return {
        {kAll, ZoneText},
        {kAll, ZoneName},
        {upTo(76), Message, {kTime}, Absolute},
        {from(82), Message, {kTime, kMeta}, Absolute},
        {upTo(76), Message, {kTime, kRgb}, Absolute},
        {from(82), Message, {kTime, kRgb, kMeta}, Absolute},
        {upTo(76), Message, {kTime}, Absolute, kOwn},
        {from(82), Message, {kTime, kMeta}, Absolute, kOwn},
        {upTo(76), Message, {kTime, kRgb}, Absolute, kOwn},
        {from(82), Message, {kTime, kRgb, kMeta}, Absolute, kOwn},
        {kAll, AppInfo, {kTime}, Absolute},
        {kAll, ZoneBegin, {kTime}, Thread},
        {kAll, ZoneBegin, {kTime}, Thread, kOwn},
        {kAll, SerialStack},
        {kAll, ThreadStack},
        {kAll, ThreadStack},
        {upTo(76), Sample, {kTime, kTid}, Scheduling},
        {from(82), Sample, {kTid, kTime}, Scheduling, 0, kPacked},
        {from(82), Sample, {kTid, kTime32}, Scheduling, 0, kPacked},
        {from(82), Sample, {kTid, kTime16}, Scheduling, 0, kPacked},
        {upTo(76), WaitSample, {kTime, kTid}, Scheduling},
        {from(82), WaitSample, {kTid, kTime}, Scheduling, 0, kPacked},
        {from(82), WaitSample, {kTid, kTime32}, Scheduling, 0, kPacked},
        {from(82), WaitSample, {kTid, kTime16}, Scheduling, 0, kPacked},
        {kAll, FrameImage, {kId, {Field::Width, 2}, {Field::Height, 2}, kFlags}},
        {kAll, ZoneBegin, {kTime, kWhere}, Thread, 0, kPacked},
        {from(82), ZoneBegin, {kTime32, kWhere}, Thread, 0, kPacked},
        {from(82), ZoneBegin, {kTime16, kWhere}, Thread, 0, kPacked},
        {kAll, ZoneBegin, {kTime, kWhere}, Thread, kOwn, kPacked},
        {from(82), ZoneBegin, {kTime32, kWhere}, Thread, kOwn, kPacked},
        {from(82), ZoneBegin, {kTime16, kWhere}, Thread, kOwn, kPacked},
        {kAll, ZoneEnd, {kTime}, Thread, 0, kPacked},
        {from(82), ZoneEnd, {kTime32}, Thread, 0, kPacked},
        {from(82), ZoneEnd, {kTime16}, Thread, 0, kPacked},
        {kAll, LockWait, {kTid, kId, kTime}, Serial},
        {kAll, LockObtain, {kTid, kId, kTime}, Serial},
        {kAll, LockRelease, {kId, kTime}, Serial},
        {kAll, LockSharedWait, {kTid, kId, kTime}, Serial},
        {kAll, LockSharedObtain, {kTid, kId, kTime}, Serial},
        {kAll, LockSharedRelease, {kId, kTime, kTid}, Serial},
        {kAll, LockName, {kId}},
        {kAll, Allocate, {kTime, kTid, kAddress, kSize}, Serial},
        {kAll, Allocate, {kTime, kTid, kAddress, kSize}, Serial, TakesPool},
        {kAll, Free, {kTime, kTid, kAddress}, Serial},
        {kAll, Free, {kTime, kTid, kAddress}, Serial, TakesPool},
        {kAll, Allocate, {kTime, kTid, kAddress, kSize}, Serial, kShared},
        {kAll, Allocate, {kTime, kTid, kAddress, kSize}, Serial, kShared | TakesPool},
        {kAll, Free, {kTime, kTid, kAddress}, Serial, kShared},
        {kAll, Free, {kTime, kTid, kAddress}, Serial, kShared | TakesPool},
        {from(74), FreeAll, {kTime, kTid, kName}, Serial},
        {from(74), FreeAll, {kTime, kTid, kName}, Serial, kShared},
        {kAll, GpuBegin, {kTime, kTid, kQuery, kContext, kWhere}, Thread},
        {kAll, GpuBegin, {kTime, kTid, kQuery, kContext, kWhere}, Thread, kOwn},
        {kAll, GpuBegin, {kTime, kTid, kQuery, kContext}, Thread},
        {kAll, GpuBegin, {kTime, kTid, kQuery, kContext}, Thread, kOwn},
        {kAll, GpuEnd, {kTime, kTid, kQuery, kContext}, Thread},
        {kAll, GpuBegin, {kTime, kTid, kQuery, kContext, kWhere}, Serial},
        {kAll, GpuBegin, {kTime, kTid, kQuery, kContext, kWhere}, Serial, kShared},
        {kAll, GpuBegin, {kTime, kTid, kQuery, kContext}, Serial},
        {kAll, GpuBegin, {kTime, kTid, kQuery, kContext}, Serial, kShared},
        {kAll, GpuEnd, {kTime, kTid, kQuery, kContext}, Serial},
        {kAll, PlotInt, {kName, kTime, kValue}, Thread},
        {kAll, PlotFloat, {kName, kTime, {Field::Value, 4}}, Thread},
        {kAll, PlotDouble, {kName, kTime, kValue}, Thread},
        {upTo(69), ContextSwitch, {kTime, kTid, kNewTid, kCpu, kReason, kState}, Scheduling},
        {from(74), ContextSwitch, {kTime, kTid, kNewTid, kCpu, kReason, kState, unused(3)}, Scheduling},
        {upTo(69), Wakeup, {kTime, kTid}, Scheduling},
        {from(74), Wakeup, {kTime, kTid, kCpu, unused(2)}, Scheduling},
        {kAll, GpuTime, {kGpuTime, kQuery, kContext}},
        {kAll, GpuContextName, {kContext}},
        {from(76), Ignored, {unused(9)}},  // the name of a GPU counter
        {kAll, FrameCount, {kAddress, {Field::Size, 1}}},
        {kAll, Symbol, {kLine, kAddress}},
        {kAll, Unknown},  // three that the client only queues for itself
        {kAll, Unknown},
        {kAll, Unknown},
        {upTo(66), FiberEnter, {kTime, kName, kTid}, Thread},
        {from(69), FiberEnter, {kTime, kName, kTid, {Field::Value, 4}}, Thread},
        {kAll, FiberLeave, {kTime, kTid}, Thread},
        {from(82), SectionEnter, {kTime, kId, {Field::Value, 2}}, Thread},
        {from(82), SectionLeave, {kTime, kId}, Thread},
        {from(82), SectionSetup, {{{Field::Value, 2}}}},
        {kAll, Terminate},
        {kAll, Ignored},  // keep alive
        {kAll, ThreadContext, {kTid}},
        {kAll, GpuCalibration, {kGpuTime, kTime, kValue, kContext}},
        {from(66), GpuSync, {kGpuTime, kTime, kContext}},
        {kAll, Ignored},  // a crash, which the next has already reported
        {kAll, CrashReport, {kTime, kName}, None, kOwn},
        {kAll, Ignored, {kId}},  // the C API's check of its begins and ends
        {kAll, ZoneColor, {kRgb}},
        {kAll, ZoneValue, {kValue}},
        {kAll, FrameMark, {kTime, kName}, Absolute},
        {kAll, FrameStart, {kTime, kName}, Absolute},
        {kAll, FrameEnd, {kTime, kName}, Absolute},
        {kAll, Vsync, {kTime, kId}, Absolute},
        {kAll, Location, {kName, {Field::Function, 8}, {Field::File, 8}, kLine, kRgb}},
        {kAll, LockAnnounce, {kId, kTime, kWhere, kFlags}},
        {kAll, Ignored, {kId, kTime}},  // a lock is destroyed
        {kAll, LockMark, {kTid, kId, kWhere}},
        {upTo(76), Message, {kTime, kName}, Absolute},
        {from(82), Message, {kTime, kMeta, kShortName}, Absolute},
        {upTo(76), Message, {kTime, kRgb, kName}, Absolute},
        {from(82), Message, {kTime, kRgb, kMeta, kShortName}, Absolute},
        {upTo(76), Message, {kTime, kName}, Absolute, kOwn},
        {from(82), Message, {kTime, kMeta, kShortName}, Absolute, kOwn},
        {upTo(76), Message, {kTime, kRgb, kName}, Absolute, kOwn},
        {from(82), Message, {kTime, kRgb, kMeta, kShortName}, Absolute, kOwn},
        {kAll, GpuContext, {kTime, kGpuTime, kTid, {Field::Value, 4}, kContext, kFlags, {Field::Format, 1}}},
        {kAll, StackFrame, {kLine, kAddress, unused(4)}},
        {kAll, SystemLoad, {kTime, {Field::Value, 4}}, Absolute},
        {kAll, SystemPower, {kTime, kValue, kName}, Absolute},
        {kAll, TidToPid, {{{Field::Thread, 8}, kValue}}},
        {kAll, HardwareSample, {kAddress, kTime}, Absolute},  // one for each of six counters
        {kAll, HardwareSample, {kAddress, kTime}, Absolute},
        {kAll, HardwareSample, {kAddress, kTime}, Absolute},
        {kAll, HardwareSample, {kAddress, kTime}, Absolute},
        {kAll, HardwareSample, {kAddress, kTime}, Absolute},
        {kAll, HardwareSample, {kAddress, kTime}, Absolute},
        {kAll, PlotConfig, {kName, {Field::Format, 1}, {Field::Steps, 1}, {Field::Fill, 1}, {Field::Color, 4}}},
        {kAll, Ignored, {unused(17)}},  // a parameter that a viewer may set
        {kAll, NoAnswer},
        {kAll, Ignored, {kId}},  // no source code, and no machine code: neither is asked for
        {kAll, Ignored},
        {upTo(66), Ignored, {unused(12)}},  // where a CPU is
        {from(69), Ignored, {unused(16)}},
        {upTo(76), Text, {kLength}},
        {from(82), Text, {kLength}, None, 0, false, 256},
        {upTo(76), SecondText, {kLength}},
        {from(82), SecondText, {kLength}, None, 0, false, 256},
        {from(82), Text, {{{Field::Length, 1}}}},
        {from(82), SecondText, {{{Field::Length, 1}}}},
        {kAll, PoolName, {kName}},
        {from(69), ThreadGroup, {kTid, {Field::Value, 4}}},
        {from(76), GpuNote, {unused(23)}},
        {kAll, String, {kAddress, kLength}},
        {kAll, ThreadName, {kAddress, kLength}},
        {kAll, PlotName, {kAddress, kLength}},
        {kAll, LocationPayload, {kAddress, kLength}},
        {kAll, StackPayload, {kAddress, kLength}},
        {kAll, ScriptStackPayload, {kAddress, kLength}},
        {kAll, FrameName, {kAddress, kLength}},
        {kAll, ImagePayload, {kAddress, kLongLength}},
        {kAll, ProcessName, {kAddress, kLength}},
        {kAll, SystemThreadName, {kAddress, kLength}},
        {kAll, Ignored, {kAddress, kLongLength}},  // machine code, and source code
        {kAll, Ignored, {kAddress, kLongLength}},
        {kAll, FiberName, {kAddress, kLength}},
    };
}

EventLayout layoutOf(const Row& row, const Protocol& protocol) {
    EventLayout layout{.kind = row.kind, .clock = row.clock, .takes = row.takes, .lengthBias = row.lengthBias};
    for (const auto [field, bytes] : row.parts) {
        const std::uint8_t offset = std::exchange(layout.size, layout.size + bytes);
        if (field == Field::Unused) continue;
        layout.offsets[raw(field)] = offset;
        layout.masks[raw(field)] = UINT64_MAX >> (64 - 8 * bytes);
        // Each wider form goes on from where the narrower ones end.
        if (field == Field::Time && row.mayPackTime && protocol.packsTimes)
            layout.timeBias = (bytes > 2 ? std::uint64_t{1} << 16 : 0) + (bytes > 4 ? std::uint64_t{1} << 32 : 0);
    }
    return layout;
}

std::vector<Protocol> makeProtocols() {
    std::vector<Protocol> all{{82, "0.14"}, {76, "0.13"}, {74, "0.12"}, {69, "0.11.1"}, {66, "0.11.0"}, {64, "0.10"}};
    for (Protocol& protocol : all) {
        protocol.queries = {0, 1, 2, 3, 4, 5, 7, 8, 10, 11};
        if (protocol.number < 66) protocol.queries = {0, 1, 2, 3, 4, 5, 7, 10, 9, 11};
        std::size_t type = 0;
        for (const Row& row : eventRows()) {
            if (row.versions.first <= protocol.number && protocol.number <= row.versions.last)
                protocol.events[type++] = layoutOf(row, protocol);
        }
    }
    return all;
}

}  // namespace

std::span<const Protocol> protocols() {
    static const std::vector<Protocol> all = makeProtocols();
    return all;
}

const Protocol* findProtocol(std::uint64_t number) {
    const auto found = std::ranges::find(protocols(), number, &Protocol::number);
    return found == protocols().end() ? nullptr : &*found;
}

}  // namespace zs::tracy::wire
