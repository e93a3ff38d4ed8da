#include "core/formats/tracy/wire/event_table.h"

#include <utility>

namespace zs::tracy::wire {
namespace {

/// One of no bytes is not there.
struct Part {
    Field field = Field::Unused;
    std::uint8_t bytes = 0;
};

constexpr Part unused(std::uint8_t bytes) { return {Field::Unused, bytes}; }

constexpr Part kTime{Field::Time, 8};
constexpr Part kTime32{Field::Time, 4};
constexpr Part kTime16{Field::Time, 2};
constexpr Part kGpuTime{Field::GpuTime, 8};
constexpr Part kId{Field::Id, 4};
constexpr Part kWhere{Field::Location, 8};
constexpr Part kName{Field::Name, 8};
constexpr Part kAddress{Field::Address, 8};
constexpr Part kValue{Field::Value, 8};
constexpr Part kValue32{Field::Value, 4};
constexpr Part kRgb{Field::Color, 3};
constexpr Part kFlags{Field::Flags, 1};
constexpr Part kFormat{Field::Format, 1};
constexpr Part kContext{Field::Context, 1};
constexpr Part kCpu{Field::Cpu, 1};
constexpr Part kLine{Field::Line, 4};
constexpr Part kLength{Field::Length, 2};
constexpr Part kLongLength{Field::Length, 4};

/// An event's type byte is its place in the order in which they are added. Where Tracy changed a layout several
/// times under one number, this has the last.
class EventTable {
public:
    explicit EventTable(std::int32_t protocol) : protocol_(protocol) {
        addZoneTextsAndMessages();
        addPayloadUsers();
        if (from(19)) {  // from here on, the events that the client rewrites as differences come first
            addZones();
            addLockActions();
            addMemory();
            addGpuZones();
            addPlots();
        }
        if (from(20)) addScheduling();
        if (from(21)) addGpuTime();
        addLateAdditions();
        addControl();
        if (before(19)) addZones();
        addMarks();
        if (before(19)) addLockActions();
        add(Kind::LockMark, {when(from(15), tid()), kId, when(before(14), tid()), kWhere});
        if (before(19)) addPlots();
        addLiteralMessages();
        addGpuContext();
        if (before(19)) addGpuZones();
        if (before(21)) addGpuTime();
        if (before(19)) addMemory();
        addAnswersAndReports();
        addSettingsAndTexts();
        addPayloads();
    }

    std::vector<EventLayout> events = std::vector<EventLayout>(256);

private:
    using enum Kind;

    [[nodiscard]] bool from(std::int32_t first) const { return protocol_ >= first; }
    [[nodiscard]] bool before(std::int32_t first) const { return protocol_ < first; }
    [[nodiscard]] bool during(std::int32_t first, std::int32_t last) const { return from(first) && protocol_ <= last; }
    static Part when(bool isThere, Part part) { return isThere ? part : Part(); }

    [[nodiscard]] Part tid(Field field = Field::Thread) const { return {field, std::uint8_t(from(49) ? 4 : 8)}; }
    [[nodiscard]] Part owner() const { return when(before(14), {Field::Owner, 8}); }
    /// The address of a text that was sent just before.
    [[nodiscard]] Part textKey() const { return when(before(38), unused(8)); }
    [[nodiscard]] Part zoneCpu() const { return when(before(16), unused(4)); }
    [[nodiscard]] Part query() const { return when(from(kTracy03), {Field::Query, 2}); }
    /// After `kContext`, in the first versions.
    [[nodiscard]] Part contextHighByte() const { return when(before(kTracy03), unused(1)); }
    [[nodiscard]] Clock threadClock() const { return from(19) ? Clock::Thread : Clock::Absolute; }
    [[nodiscard]] Clock serialClock() const { return from(19) ? Clock::Serial : Clock::Absolute; }

    EventLayout& add(Kind kind, std::initializer_list<Part> parts = {}, Clock clock = Clock::None,
                     std::uint8_t takes = TakesNothing) {
        EventLayout& layout = events.at(count_++) = {.kind = kind, .clock = clock, .takes = takes};
        for (const auto [field, bytes] : parts) {
            const std::uint8_t offset = std::exchange(layout.size, layout.size + bytes);
            if (field == Field::Unused) continue;
            layout.offsets[raw(field)] = offset;
            layout.masks[raw(field)] = UINT64_MAX >> (64 - 8 * bytes);
        }
        return layout;
    }

    /// Types that the client only queues for itself.
    void skip(bool isThere) { count_ += isThere ? 1 : 0; }
    /// For a while, an event that is queued with a pointer was sent as the next type, without it.
    void skipQueuedForm() { skip(during(31, 38)); }

    /// Calls `addWith(time)` for each width of a time. Each wider form goes on from where the narrower ones end.
    template <class Add>
    void addPacked(Add addWith) {
        EventLayout& widest = addWith(kTime);
        if (before(78)) return;
        widest.timeBias = (std::uint64_t{1} << 32) + (1 << 16);
        addWith(kTime32).timeBias = 1 << 16;
        addWith(kTime16);
    }

    /// Calls `addWith(color, takes)` for each form of a message.
    template <class Add>
    void addMessageForms(Add addWith) {
        addWith(Part(), TakesNothing);
        if (from(6)) addWith(kRgb, TakesNothing);
        if (before(23)) return;
        addWith(Part(), TakesThreadStack);
        addWith(kRgb, TakesThreadStack);
    }

    void addZoneTextsAndMessages() {
        add(ZoneText, {owner(), textKey()});
        if (from(kTracy03)) add(ZoneName, {owner(), textKey()});
        addMessageForms([&](Part color, Takes takes) {
            add(Message, {kTime, owner(), textKey(), color, when(from(77), {Field::Meta, 1})}, Clock::Absolute, takes);
        });
        if (from(11)) add(AppInfo, {kTime, owner(), textKey()}, Clock::Absolute);
    }

    void addPayloadUsers() {
        const Part key = when(before(31), unused(8));
        for (const Takes takes : {TakesNothing, TakesThreadStack}) {
            skipQueuedForm();
            if (takes == TakesNothing || from(4))
                add(ZoneBegin, {kTime, owner(), key, zoneCpu()}, threadClock(), takes);
        }
        if (before(kTracy03)) return;
        skipQueuedForm();
        add(SerialStack, {key});
        skipQueuedForm();
        add(ThreadStack, {key, owner()});
        skipQueuedForm();
        if (from(4)) add(ThreadStack, {key, when(from(5), key), owner()});  // with a script's frames
        skipQueuedForm();
        for (const auto& [kind, first] : {std::pair(Sample, 26), {WaitSample, 55}}) {
            if (before(first)) continue;
            addPacked([&, sample = kind](Part time) -> EventLayout& {
                return add(sample, {when(from(78), tid()), time, when(before(78), tid()), key}, Clock::Scheduling);
            });
        }
        if (during(27, 29)) addSymbolAnswers();
        skipQueuedForm();
        if (from(7)) {
            add(FrameImage, {key,
                             when(from(10), {Field::Id, std::uint8_t(from(39) ? 4 : 8)}),
                             {Field::Width, 2},
                             {Field::Height, 2},
                             when(before(10), unused(1)),
                             kFlags});
        }
    }

    void addZones() {
        for (const Takes takes : {TakesNothing, TakesThreadStack}) {
            if (takes != TakesNothing && before(kTracy03)) continue;
            addPacked([&](Part time) -> EventLayout& {
                return add(ZoneBegin, {time, owner(), kWhere, zoneCpu()}, threadClock(), takes);
            });
        }
        addPacked([&](Part time) -> EventLayout& { return add(ZoneEnd, {time, owner(), zoneCpu()}, threadClock()); });
    }

    void addLockActions() {
        for (const Kind kind :
             {LockWait, LockObtain, LockRelease, LockSharedWait, LockSharedObtain, LockSharedRelease}) {
            const bool isShort = from(58) && (kind == LockRelease || kind == LockSharedRelease);
            const bool isWait = kind == LockWait || kind == LockSharedWait;
            add(kind,
                {when(from(15) && !isShort, tid()), kId, kTime,
                 when(before(14) || (isShort && kind == LockSharedRelease), tid()),
                 when(isWait && before(39), unused(1))},
                serialClock());
        }
        if (from(28)) add(LockName, {kId, textKey()});
    }

    void addMemory() {
        if (before(kTracy03)) return;
        for (const Takes stack : {TakesNothing, TakesSerialStack}) {
            for (const Kind kind : {Allocate, Free}) {
                const Part size = when(kind == Allocate, {Field::Size, 6});
                add(kind, {kTime, tid(), kAddress, size}, serialClock(), stack);
                if (from(41)) add(kind, {kTime, tid(), kAddress, size}, serialClock(), stack | TakesPool);
            }
        }
        if (before(72)) return;
        for (const Takes stack : {TakesNothing, TakesSerialStack})
            add(FreeAll, {kTime, tid(), kName}, Clock::Serial, stack);
    }

    void addGpuZones() {
        const auto addOn = [&](Clock clock, Takes stack) {
            for (const Takes takes : {TakesNothing, stack}) {
                if (takes != TakesNothing && before(kTracy03)) continue;
                add(GpuBegin,
                    {kTime, when(before(44), kWhere), when(from(kTracy03), tid()), query(), kContext, contextHighByte(),
                     when(from(44), kWhere)},
                    clock, takes);
            }
            for (const Takes takes : {TakesNothing, stack}) {
                if (from(44)) add(GpuBegin, {kTime, tid(), query(), kContext}, clock, takes);
            }
            add(GpuEnd, {kTime, when(from(18), tid()), query(), kContext, contextHighByte()}, clock);
        };
        addOn(threadClock(), TakesThreadStack);
        if (from(19)) addOn(Clock::Serial, from(44) ? TakesSerialStack : TakesThreadStack);
    }

    void addGpuTime() {
        add(GpuTime, {kGpuTime, query(), kContext, contextHighByte()});
        if (before(kTracy03)) add(GpuSync, {kTime, kGpuTime, kContext, contextHighByte()});
    }

    void addGpuContext() {
        // Before it had flags, that byte was the timer's width.
        add(GpuContext, {kTime, kGpuTime, tid(), when(from(kTracy03), kValue32), kContext, contextHighByte(),
                         from(37) ? kFlags : unused(1), when(from(33), kFormat)});
    }

    void addPlots() {
        if (before(59)) {
            add(PlotTagged, {kName, kTime, kFormat, kValue}, threadClock());
            return;
        }
        add(PlotInt, {kName, kTime, kValue}, Clock::Thread);
        add(PlotFloat, {kName, kTime, kValue32}, Clock::Thread);
        add(PlotDouble, {kName, kTime, kValue}, Clock::Thread);
    }

    void addScheduling() {
        const Clock clock = from(20) ? Clock::Scheduling : Clock::Absolute;
        add(ContextSwitch,
            {kTime,
             tid(),
             tid(Field::NewThread),
             kCpu,
             {Field::Reason, 1},
             {Field::State, 1},
             when(from(73), unused(3))},
            clock);
        add(Wakeup, {kTime, tid(), when(from(73), kCpu), when(from(73), unused(2))}, clock);
    }

    void addSymbolAnswers() {
        if (from(27)) add(Symbol, {textKey(), kLine, kAddress});
        if (during(30, 60)) add(Ignored, {unused(before(38) || from(48) ? 20 : 12)});  // the line of an instruction
    }

    void addFrameCount() { add(FrameCount, {kAddress, {Field::Size, 1}, when(from(27), textKey())}); }

    void addLateAdditions() {
        if (from(45)) add(GpuContextName, {kContext});
        if (from(76)) add(Ignored, {unused(9)});  // the name of a GPU counter
        if (from(51)) {
            addFrameCount();
            addSymbolAnswers();
        }
        for (const std::int32_t first : {51, 53, 62}) skip(from(first));
        if (from(52)) {
            add(FiberEnter, {kTime, kName, tid(), when(from(68), kValue32)}, Clock::Thread);
            add(FiberLeave, {kTime, tid()}, Clock::Thread);
        }
        if (from(81)) {
            add(SectionEnter, {kTime, kId, when(from(82), {Field::Value, 2})}, Clock::Thread);
            add(SectionLeave, {kTime, kId}, Clock::Thread);
        }
        if (from(82)) add(SectionSetup, {{Field::Value, 2}});
    }

    void addControl() {
        add(Terminate);
        if (before(0)) return;
        add(Ignored);  // keep alive
        if (from(14)) add(ThreadContext, {tid()});
        if (from(37)) add(GpuCalibration, {kGpuTime, kTime, kValue, kContext});
        if (from(65)) add(GpuSync, {kGpuTime, kTime, kContext});
        add(Ignored);  // a crash, which the next has already reported
        add(CrashReport, {kTime, owner(), kName}, Clock::None, TakesThreadStack);
    }

    void addMarks() {
        if (from(2)) add(Ignored, {owner(), kId});  // the C API's check of its begins and ends
        if (from(43)) add(ZoneColor, {kRgb});
        if (from(32)) add(ZoneValue, {kValue});
        add(FrameMark, {kTime, when(from(0), kName)}, Clock::Absolute);
        if (from(0)) {
            add(FrameStart, {kTime, kName}, Clock::Absolute);
            add(FrameEnd, {kTime, kName}, Clock::Absolute);
        }
        if (from(60)) add(Vsync, {kTime, kId}, Clock::Absolute);
        add(Location, {kName, {Field::Function, 8}, {Field::File, 8}, kLine, kRgb});
        add(LockAnnounce, {kId, when(from(1), kTime), kWhere, kFlags});
        if (from(1)) add(LockEnd, {kId, kTime, when(before(39), unused(1))});
    }

    void addLiteralMessages() {
        constexpr Part kMeta{Field::Meta, 1};
        addMessageForms([&](Part color, Takes takes) {
            // Where there is a severity, it shares a word with the address.
            add(Message,
                {kTime, owner(), when(from(38), color), when(from(79), kMeta), from(77) ? Part{Field::Name, 7} : kName,
                 when(during(77, 78), kMeta), when(before(38), color)},
                Clock::Absolute, takes);
        });
    }

    void addAnswersAndReports() {
        if (during(3, 50)) addFrameCount();
        if (from(kTracy03)) {
            add(StackFrame, {when(before(3), {Field::Id, 8}), textKey(), textKey(), kLine, when(from(27), kAddress),
                             when(from(29), {Field::Size, std::uint8_t(from(38) ? 4 : 3)})});
        }
        if (during(30, 50)) addSymbolAnswers();
        if (from(3)) add(SystemLoad, {kTime, kValue32}, Clock::Absolute);
        if (from(64)) add(SystemPower, {kTime, kValue, kName}, Clock::Absolute);
        if (during(16, 19)) addScheduling();
        if (from(17)) add(TidToPid, {{Field::Thread, 8}, kValue});
        for (int counter = 0; from(47) && counter < 6; ++counter)
            add(HardwareSample, {kAddress, kTime}, Clock::Absolute);
    }

    void addSettingsAndTexts() {
        if (from(59)) add(PlotConfig, {kName, kFormat, {Field::Steps, 1}, {Field::Fill, 1}, {Field::Color, 4}});
        else if (from(22)) add(PlotConfig, {kName, kFormat});
        if (from(24)) add(Parameter, {kId, kName, kFormat, kValue32});
        if (from(29)) add(NoAnswer);
        if (from(46)) add(NoSourceFile, {when(from(63), kId)});
        if (from(53)) add(NoCode);
        if (from(25)) add(Ignored, {unused(from(69) ? 16 : 12)});  // where a CPU is
        for (const Kind kind : {Text, SecondText}) {
            if (from(38)) add(kind, {kLength}).lengthBias = from(80) ? 256 : 0;
        }
        for (const Kind kind : {Text, SecondText}) {
            if (from(80)) add(kind, {{Field::Length, 1}});
        }
        if (from(41)) add(PoolName, {kName});
        if (from(67)) add(ThreadGroup, {tid(), kValue32});
        if (from(76)) add(GpuNote, {unused(23)});
    }

    void addPayloads() {
        const auto addKeyed = [&](bool isThere, Kind kind, Part length = kLength) {
            if (isThere) add(kind, {kAddress, length});
        };
        addKeyed(true, String);
        addKeyed(true, ThreadName);
        addKeyed(before(38), KeyedText);
        addKeyed(true, PlotName);
        addKeyed(true, LocationPayload);
        addKeyed(from(kTracy03), StackPayload);
        addKeyed(from(4), ScriptStackPayload);
        addKeyed(from(0), FrameName);
        addKeyed(from(7), ImagePayload, kLongLength);
        addKeyed(from(16), ProcessName);
        addKeyed(from(16), SystemThreadName);
        addKeyed(from(29), Code, kLongLength);
        addKeyed(from(46), SourceFile, kLongLength);
        addKeyed(from(52), FiberName);
    }

    std::int32_t protocol_;
    std::size_t count_ = 0;
};

}  // namespace

std::vector<EventLayout> eventsOf(const Protocol& protocol) { return EventTable(protocol.number).events; }

}  // namespace zs::tracy::wire
