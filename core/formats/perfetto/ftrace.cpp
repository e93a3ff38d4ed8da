#include "core/formats/perfetto/ftrace.h"

#include <fmt/core.h>

#include "core/base/embedded.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

namespace zs::perfetto {
namespace {

using system::Event;
using Kind = Event::Kind;

/// Where a driver's own marker event has its pid, name, phase letter, value, and flag for a begin; 0 for nowhere.
struct DriverMarker {
    std::uint32_t event, pid, name, phase, value, begins;
};
constexpr std::array<DriverMarker, 8> kDriverMarkers{{{pb::FtraceEvent::TracingMarkWrite, 1, 2, 0, 0, 3},
                                                      {pb::FtraceEvent::Zero, 3, 2, 0, 4, 0},
                                                      {pb::FtraceEvent::SdeTracingMarkWrite, 1, 2, 3, 4, 5},
                                                      {pb::FtraceEvent::DpuTracingMarkWrite, 1, 4, 5, 6, 0},
                                                      {pb::FtraceEvent::G2dTracingMarkWrite, 1, 4, 5, 6, 0},
                                                      {pb::FtraceEvent::MaliTracingMarkWrite, 2, 1, 3, 4, 0},
                                                      {pb::FtraceEvent::LwisTracingMarkWrite, 3, 4, 2, 5, 0},
                                                      {pb::FtraceEvent::SamsungTracingMarkWrite, 1, 2, 4, 5, 3}}};

}  // namespace

void Ftrace::setKernel(std::string_view release) {
    const std::size_t dot = release.find('.');
    const std::string_view rest = release.substr(dot + 1);
    const auto major = parseWhole<int>(release.substr(0, dot));
    const auto minor = parseWhole<int>(rest.substr(0, rest.find_first_not_of("0123456789")));
    if (major && minor) kernel_ = {*major, *minor};
    states_.clear();
}

StringId Ftrace::stateOf(std::uint64_t bits) {
    StringId& state = states_[bits];
    if (state == StringId::Empty) state = context_.builder.intern(system::stateLetters(bits, kernel_));
    return state;
}

void Ftrace::readStats(std::string_view stats) {
    keepsOldEvents_ = keepsOldEvents_ || fieldOf<pb::FtraceStats::PreserveFtraceBuffer>(stats).number != 0;
}

void Ftrace::readBundle(std::string_view bundle) {
    constexpr std::uint64_t kMonotonicRaw = 4;
    const auto fields = fieldsOf<pb::Bundle::BootTimestamp>(bundle);
    if (fields[pb::Bundle::Cpu].number >= system::kMaxCores)
        return context_.report(problem::kBadValue, "the number of a core");
    cpu_ = static_cast<std::uint16_t>(fields[pb::Bundle::Cpu].number);
    if (fields[pb::Bundle::LostEvents].number != 0)
        context_.report(problem::kLostEvents, "the kernel's buffer was full");
    // With a clock of ftrace's own, the bundle has one reading of it and of the boot clock.
    clock_ = fields[pb::Bundle::FtraceClock].number == kMonotonicRaw ? Clocks::kMonotonicRaw : Clocks::kBoottime;
    toClock_ = clock_ == Clocks::kBoottime
                   ? fields[pb::Bundle::BootTimestamp].number - fields[pb::Bundle::FtraceTimestamp].number
                   : 0;
    if (seenCores_.emplace(context_.machine, cpu_).second) noteStart(bundle);
    if (fields[pb::Bundle::CompactSched]) readCompact(fields[pb::Bundle::CompactSched].bytes);
    forEachField(bundle, [&](const Field& field) {
        if (field.id == pb::Bundle::GenericEventDescriptors) describeEvent(field.bytes);
    });
    if (!fields[pb::Bundle::Event]) return;
    forEachField(bundle, [&](const Field& field) {
        if (field.id == pb::Bundle::Event) readEvent(field.bytes);
    });
}

void Ftrace::noteStart(std::string_view bundle) {
    constexpr std::string_view kName = "ftrace_latest_data_start_ns";
    const auto fields = fieldsOf<pb::Bundle::PreviousBundleEnd>(bundle);
    const std::uint64_t stamp =
        std::max(fields[pb::Bundle::PreviousBundleEnd].number, fields[pb::Bundle::LastReadEvent].number);
    const std::optional<Nanos> time = stamp > 0 ? context_.convert(clock_, stamp + toClock_) : std::nullopt;
    if (!time) return;
    const auto known = context_.lastMetadata.find({context_.recording.machine(), context_.intern(kName)});
    if (known == context_.lastMetadata.end() || known->second.number < time)
        context_.setMetadata(kName, {.id = 1, .number = toBits(*time)});
}

bool Ftrace::place(Event& event, std::uint64_t timestamp) {
    const std::optional<Nanos> time = context_.convert(clock_, timestamp + toClock_);
    event.time = time.value_or(0);
    event.offset = context_.offset;
    event.cpu = cpu_;
    const bool isOld = time && started_ && !keepsOldEvents_ && *time < *started_;
    oldEvents_ += isOld ? 1 : 0;
    return time && !isOld;
}

[[gnu::flatten]] void Ftrace::readEvent(std::string_view bytes) {
    Event event{.tid = 0};
    std::uint64_t timestamp = 0;
    Field payload;
    forEachField(bytes, [&](const Field& field) {
        if (field.id == pb::FtraceEvent::Timestamp) timestamp = field.number;
        else if (field.id == pb::FtraceEvent::Pid) event.tid = field.int32();
        else if (field.isBytes) payload = field;
    });
    if (payload && place(event, timestamp)) readPayload(payload, event);
}

void Ftrace::readPayload(const Field& payload, Event& event) {
    system::Recording& recording = context_.recording;
    const auto fields = fieldsOf<7>(payload.bytes);
    const auto add = [&](Kind kind, std::int64_t subject, std::int64_t value = 0, std::string_view name = {}) {
        event.kind = kind;
        event.subject = subject;
        event.value = value;
        if (!name.empty()) event.name = context_.intern(name);
        recording.add(event);
    };
    switch (payload.id) {
        case pb::FtraceEvent::Print: return recording.addMarker(event, fields[pb::Print::Buf].bytes);
        case pb::FtraceEvent::SchedSwitch:
            event.tid = fields[pb::Switch::PrevPid].int32();
            recording.identify(event, fields[pb::Switch::PrevComm].bytes, system::kUnknownId);
            event.detail = stateOf(fields[pb::Switch::PrevState].number);
            return add(Kind::Switch, fields[pb::Switch::NextPid].int32(), fields[pb::Switch::NextPrio].int32(),
                       fields[pb::Switch::NextComm].bytes);
        case pb::FtraceEvent::CpuFrequency:
            return add(Kind::Frequency, fields[pb::CpuFrequency::CpuId].integer(),
                       fields[pb::CpuFrequency::State].integer());
        case pb::FtraceEvent::CpuIdle:
            return add(Kind::Idle, fields[pb::CpuIdle::CpuId].integer(), fields[pb::CpuIdle::State].integer());
        case pb::FtraceEvent::SchedWakeup:
        case pb::FtraceEvent::SchedWakeupNew:
            return add(Kind::Wakeup, fields[pb::Wakeup::Pid].int32(), 0, fields[pb::Wakeup::Comm].bytes);
        case pb::FtraceEvent::SchedBlockedReason: {
            // The caller is an address, unless the recorder looked up kernel symbols.
            if (const StringId* const symbol =
                    context_.sequence->strings.find(Interned::KernelSymbol, fields[pb::Blocked::Caller].number))
                event.name = *symbol;
            return add(Kind::Blocked, fields[pb::Blocked::Pid].int32(), fields[pb::Blocked::IoWait].integer());
        }
        case pb::FtraceEvent::SchedWaking:
            return add(Kind::Waking, fields[pb::Waking::Pid].int32(), 0, fields[pb::Waking::Comm].bytes);
        case pb::FtraceEvent::BinderTransaction:
            return recording.addBinder(event, {.id = fields[pb::Binder::DebugId].int32(),
                                               .node = fields[pb::Binder::TargetNode].int32(),
                                               .process = fields[pb::Binder::ToProc].int32(),
                                               .code = fields[pb::Binder::Code].integer(),
                                               .flags = fields[pb::Binder::Flags].integer(),
                                               .isReply = fields[pb::Binder::Reply].number != 0});
        case pb::FtraceEvent::BinderTransactionReceived:
            return add(Kind::BinderReceived, fields[pb::BinderReceived::DebugId].int32());
        case pb::FtraceEvent::BinderCommand:
        case pb::FtraceEvent::BinderReturn: return add(Kind::BinderCode, 0, fields[pb::BinderCode::Cmd].integer());
        case pb::FtraceEvent::TaskNewtask:
            return add(Kind::NewTask, fields[pb::NewTask::Pid].int32(), fields[pb::NewTask::CloneFlags].integer(),
                       fields[pb::NewTask::Comm].bytes);
        case pb::FtraceEvent::TaskRename:
            return add(Kind::Rename, fields[pb::TaskRename::Pid] ? fields[pb::TaskRename::Pid].int32() : event.tid, 0,
                       fields[pb::TaskRename::Newcomm].bytes);
        case pb::FtraceEvent::SchedProcessFree: return add(Kind::Free, fields[pb::ProcessFree::Pid].int32());
        default: return readDriverMarker(payload, event);
    }
}

[[gnu::noinline]] void Ftrace::readDriverMarker(const Field& payload, Event& event) {
    const auto layout = std::ranges::find(kDriverMarkers, payload.id, &DriverMarker::event);
    if (layout == kDriverMarkers.end()) return readOther(payload, event);
    const auto fields = fieldsOf<6>(payload.bytes);
    std::uint64_t phase = fields[layout->phase].number;
    if (payload.id == pb::FtraceEvent::Zero)
        phase = (fields[pb::Zero::Flag].number & 1) != 0   ? 'B'
                : (fields[pb::Zero::Flag].number & 2) != 0 ? 'E'
                : (fields[pb::Zero::Flag].number & 4) != 0 ? 'C'
                                                           : 0;
    else if (phase == 0 && layout->begins != 0) phase = fields[layout->begins].number != 0 ? std::uint64_t{'B'} : 'E';
    if (phase != 'B' && phase != 'E' && phase != 'C' && phase != 'I')
        return context_.report(problem::kBadValue, "a driver's marker of an unknown kind");
    event.kind = phase == 'B' ? Kind::Begin : phase == 'E' ? Kind::End : phase == 'C' ? Kind::Counter : Kind::Instant;
    event.name = context_.intern(fields[layout->name].bytes);
    // Drivers give a pid that is often not the thread's, so it only places their counters.
    event.subject = phase == 'C' || fields[layout->pid].int32() == event.tid ? fields[layout->pid].int32() : 0;
    event.value = phase == 'C' ? std::bit_cast<std::int64_t>(static_cast<double>(fields[layout->value].integer())) : 0;
    context_.recording.add(event);
}

void Ftrace::describeEvent(std::string_view descriptor) {
    constexpr std::uint64_t kInt64 = 3;
    const auto [none, number, message] = fieldsOf<2>(descriptor);
    auto& [name, layout] = layouts_[static_cast<std::uint32_t>(number.number)] = {
        context_.intern(fieldOf<1>(message.bytes).bytes), Layout()};
    forEachField(message.bytes, [&own = layout](const Field& field) {
        if (field.id != 2) return;
        const auto parts = fieldsOf<5>(field.bytes);  // its name, number and type are 1, 3 and 5
        own.name(static_cast<std::uint32_t>(parts[3].number),
                 std::string(parts[5].number == kInt64 ? "-" : "").append(parts[1].bytes));
    });
}

void Ftrace::readOther(const Field& payload, Event& event) {
    event.kind = Kind::Kernel;
    if (payload.id == pb::FtraceEvent::Generic) {
        std::vector<Arg> fields;
        forEachField(payload.bytes, [&](const Field& field) {
            if (field.id != 2) return;
            const auto [none, name, unused, text, integer, natural] = fieldsOf<5>(field.bytes);
            fields.push_back({context_.intern(name.bytes), text      ? ArgValue::ofText(context_.intern(text.bytes))
                                                           : integer ? ArgValue::ofInt(integer.integer())
                                                                     : ArgValue::ofUnsigned(natural.number)});
        });
        return context_.recording.addNamed(event, context_.intern(fieldOf<1>(payload.bytes).bytes), fields);
    }
    const auto [entry, isNew] = layouts_.try_emplace(payload.id);
    auto& [name, layout] = entry->second;
    if (isNew) {
        const std::string_view all = embeddedFile("core/formats/perfetto/ftrace_events.txt");
        const std::string start = fmt::format("\n{} ", payload.id);
        std::string_view rest = all.substr(std::min(all.find(start), all.size() - start.size()) + start.size());
        std::string_view line = trimmed(takeUntil(rest, '\n'));
        name = context_.intern(line.empty() ? fmt::format("event_{}", payload.id) : std::string(takeUntil(line, ' ')));
        layout = Layout(line);
        layout.bindTo(context_);
    }
    context_.recording.addNamed(event, name, layout.read(context_, payload.bytes));
}

void Ftrace::readCompact(std::string_view bytes) {
    std::vector<StringId> names;
    auto& columns = compactColumns_;
    for (std::vector<std::uint64_t>& column : columns) column.clear();
    forEachField(bytes, [&](const Field& field) {
        if (field.id == pb::CompactSched::InternTable) names.push_back(context_.intern(field.bytes));
        else if (field.id < columns.size())
            forEachVarint(field, [&](std::uint64_t value) { columns[field.id].push_back(value); });
    });
    const auto cell = [&](std::size_t column, std::size_t row) {
        if (row >= columns[column].size()) throw protozero::invalid_length_exception();
        return columns[column][row];
    };
    const auto readRows = [&](Kind kind, std::size_t times, std::size_t tids, std::size_t nameIndexes) {
        std::uint64_t timestamp = 0;
        for (std::size_t row = 0; row < columns[times].size(); ++row) {
            if (cell(nameIndexes, row) >= names.size()) throw protozero::invalid_length_exception();
            Event event{.kind = kind,
                        .subject = static_cast<std::int32_t>(cell(tids, row)),
                        .name = names[cell(nameIndexes, row)]};
            if (kind == Kind::Switch) {
                event.detail = stateOf(cell(pb::CompactSched::SwitchPrevState, row));
                event.value = static_cast<std::int32_t>(cell(pb::CompactSched::SwitchNextPrio, row));
            } else if (row < columns[pb::CompactSched::WakingCommonFlags].size()) {
                constexpr std::uint64_t kHardOrSoftIrq = 0x08 | 0x10;
                event.value = (cell(pb::CompactSched::WakingCommonFlags, row) & kHardOrSoftIrq) != 0 ? 1 : 0;
            }
            timestamp += cell(times, row);
            if (place(event, timestamp)) context_.recording.add(event, kind == Kind::Switch ? 1 : 2);
        }
    };
    readRows(Kind::Switch, pb::CompactSched::SwitchTimestamp, pb::CompactSched::SwitchNextPid,
             pb::CompactSched::SwitchNextCommIndex);
    readRows(Kind::Waking, pb::CompactSched::WakingTimestamp, pb::CompactSched::WakingPid,
             pb::CompactSched::WakingCommIndex);
}

void Ftrace::finish() {
    if (oldEvents_ > 0)
        context_.trace.problems.report(problem::kUnsupported, std::nullopt,
                                       "ftrace events from before the recording began", oldEvents_);
}

}  // namespace zs::perfetto
