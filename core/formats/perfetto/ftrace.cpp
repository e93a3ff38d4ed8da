#include "core/formats/perfetto/ftrace.h"

#include "core/base/numbers.h"

namespace zs::perfetto {
namespace {

using system::Event;
using Kind = Event::Kind;

/// Where a driver's own marker event has its pid, name, phase letter, value, and flag for a begin; 0 for nowhere.
struct DriverMarker {
    std::uint32_t event, pid, name, phase, value, begins;
};
constexpr std::array<DriverMarker, 8> kDriverMarkers{{{80, 1, 2, 0, 0, 3},
                                                      {331, 3, 2, 0, 4, 0},
                                                      {333, 1, 2, 3, 4, 5},
                                                      {348, 1, 4, 5, 6, 0},
                                                      {349, 1, 4, 5, 6, 0},
                                                      {350, 2, 1, 3, 4, 0},
                                                      {467, 3, 4, 2, 5, 0},
                                                      {484, 1, 2, 4, 5, 3}}};
constexpr std::uint32_t kZeroEvent = 331;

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
    if (state != StringId::Empty) return state;
    // A letter for each bit, from the lowest; see TASK_REPORT and TASK_STATE_MAX in Linux's sched.h.
    const std::string_view letters = kernel_ >= std::pair(4, 14)  ? "SDTtXZPI+"
                                     : kernel_ >= std::pair(4, 8) ? "SDTtXZxKWPN +"
                                                                  : "SDTtXZxKWPN+";
    std::string text;
    for (std::size_t bit = 0; bit < letters.size(); ++bit) {
        if ((bits >> bit & 1) != 0 && letters[bit] != ' ') text += letters[bit];
    }
    if (text.empty() || text == "+") text.insert(0, "R");
    return state = context_.builder.intern(bits >> letters.size() != 0 ? "?" : text == "DN" ? "I" : text);
}

void Ftrace::readStats(std::string_view stats) {
    keepsOldEvents_ = keepsOldEvents_ || fieldsOf<8>(stats)[8].number != 0;
}

void Ftrace::readBundle(std::string_view bundle) {
    constexpr std::uint64_t kMonotonicRaw = 4;
    const auto fields = fieldsOf<7>(bundle);
    if (fields[1].number >= system::kMaxCores) return context_.report(problem::kBadValue, "the number of a core");
    cpu_ = static_cast<std::uint16_t>(fields[1].number);
    if (fields[3].number != 0) context_.report(problem::kLostEvents, "the kernel's buffer was full");
    // With a clock of ftrace's own, the bundle has one reading of it and of the boot clock.
    clock_ = fields[5].number == kMonotonicRaw ? Clocks::kMonotonicRaw : Clocks::kBoottime;
    toClock_ = clock_ == Clocks::kBoottime ? fields[7].number - fields[6].number : 0;
    if (fields[4]) readCompact(fields[4].bytes);
    if (!fields[2]) return;
    forEachField(bundle, [&](const Field& field) {
        if (field.id == 2) readEvent(field.bytes);
    });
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

void Ftrace::readEvent(std::string_view bytes) {
    Event event{.tid = 0};
    std::uint64_t timestamp = 0;
    Field payload;
    forEachField(bytes, [&](const Field& field) {
        if (field.id == 1) timestamp = field.number;
        else if (field.id == 2) event.tid = field.int32();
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
        case 3: return recording.addMarker(event, fields[2].bytes);
        case 4:
            event.tid = fields[2].int32();
            recording.identify(event, fields[1].bytes, system::kUnknownId);
            event.detail = stateOf(fields[4].number);
            return add(Kind::Switch, fields[6].int32(), fields[7].int32(), fields[5].bytes);
        case 11: return add(Kind::Frequency, fields[2].integer(), fields[1].integer());
        case 13: return add(Kind::Idle, fields[2].integer(), fields[1].integer());
        case 17:
        case 114: return add(Kind::Wakeup, fields[2].int32(), 0, fields[1].bytes);
        case 18: {
            // The caller is an address, unless the recorder looked up kernel symbols.
            const auto symbol = context_.sequence->strings.find({Interned::KernelSymbol, fields[2].number});
            if (symbol != context_.sequence->strings.end()) event.name = symbol->second;
            return add(Kind::Blocked, fields[1].int32(), fields[3].integer());
        }
        case 20: return add(Kind::Waking, fields[2].int32(), 0, fields[1].bytes);
        case 50:
            return recording.addBinder(event, {.id = fields[1].int32(),
                                               .node = fields[2].int32(),
                                               .process = fields[3].int32(),
                                               .code = fields[6].integer(),
                                               .flags = fields[7].integer(),
                                               .isReply = fields[5].number != 0});
        case 51: return add(Kind::BinderReceived, fields[1].int32());
        case 235: return add(Kind::NewTask, fields[1].int32(), fields[3].integer(), fields[2].bytes);
        case 236: return add(Kind::Rename, fields[1] ? fields[1].int32() : event.tid, 0, fields[3].bytes);
        case 240: return add(Kind::Free, fields[2].int32());
        default: return readDriverMarker(payload, event);
    }
}

void Ftrace::readDriverMarker(const Field& payload, Event& event) {
    const auto* layout = std::ranges::find(kDriverMarkers, payload.id, &DriverMarker::event);
    if (layout == kDriverMarkers.end()) return context_.ignore(FieldOwner::FtraceEvent, payload.id);
    const auto fields = fieldsOf<6>(payload.bytes);
    std::uint64_t phase = fields[layout->phase].number;
    if (payload.id == kZeroEvent)
        phase = (fields[1].number & 1) != 0   ? 'B'
                : (fields[1].number & 2) != 0 ? 'E'
                : (fields[1].number & 4) != 0 ? 'C'
                                              : 0;
    else if (phase == 0 && layout->begins != 0) phase = fields[layout->begins].number != 0 ? std::uint64_t{'B'} : 'E';
    if (phase != 'B' && phase != 'E' && phase != 'C' && phase != 'I')
        return context_.report(problem::kBadValue, "a driver's marker of an unknown kind");
    event.kind = phase == 'B' ? Kind::Begin : phase == 'E' ? Kind::End : phase == 'C' ? Kind::Counter : Kind::Instant;
    event.name = context_.intern(fields[layout->name].bytes);
    // Drivers give a pid that is often not the thread's, so it only places their counters.
    event.subject = phase == 'C' ? fields[layout->pid].int32() : 0;
    event.value = phase == 'C' ? std::bit_cast<std::int64_t>(static_cast<double>(fields[layout->value].integer())) : 0;
    context_.recording.add(event);
}

void Ftrace::readCompact(std::string_view bytes) {
    std::vector<StringId> names;
    std::array<std::vector<std::uint64_t>, 12> columns;
    forEachField(bytes, [&](const Field& field) {
        if (field.id == 5) names.push_back(context_.intern(field.bytes));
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
                event.detail = stateOf(cell(2, row));
                event.value = static_cast<std::int32_t>(cell(4, row));
            }
            timestamp += cell(times, row);
            if (place(event, timestamp)) context_.recording.add(event, kind == Kind::Switch ? 1 : 2);
        }
    };
    readRows(Kind::Switch, 1, 3, 6);
    readRows(Kind::Waking, 7, 8, 11);
}

void Ftrace::finish() {
    if (oldEvents_ > 0)
        context_.trace.problems.report(problem::kUnsupported, std::nullopt,
                                       "ftrace events from before the recording began", oldEvents_);
}

}  // namespace zs::perfetto
