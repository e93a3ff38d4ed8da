// XLA's .xplane.pb, from JAX and TensorFlow: a plane for the host and for each device, with a line for each thread.
#include <re2/re2.h>

#include "core/base/error.h"
#include "core/formats/common/events.h"
#include "core/formats/common/protobuf.h"

namespace zs::xplane {
namespace {

using namespace proto;

// The numbers of the fields in xplane.proto.
// clang-format off
struct Space { enum : std::uint8_t { Plane = 1, Error = 2, Warning = 3, Hostname = 4 }; };
struct Plane { enum : std::uint8_t { Id = 1, Name = 2, Line = 3, EventKinds = 4, StatKinds = 5, Stat = 6 }; };
struct Line { enum : std::uint8_t { Id = 1, Name = 2, StartNanos = 3, Event = 4, DisplayName = 11 }; };
struct Event { enum : std::uint8_t { Kind = 1, OffsetPicos = 2, Picos = 3, Stat = 4, Occurrences = 5 }; };
struct Stat { enum : std::uint8_t { Kind = 1, Real = 2, Unsigned = 3, Int = 4, Text = 5, Bytes = 6, Reference = 7 }; };
struct EventKind { enum : std::uint8_t { Name = 2, DisplayName = 4, Stat = 5 }; };
// clang-format on

class PlaneReader {
public:
    PlaneReader(TraceBuilder& builder, std::string_view plane, const std::stop_token& stop)
        : builder_(builder), trace_(builder.trace()), plane_(plane), stop_(stop) {}

    void read() {
        name_ = intern(fieldOf<Plane::Name>(plane_));
        forEachMessage(plane_, Plane::StatKinds, [&](std::string_view entry) {
            const StringId name = intern(fieldOf<2>(fieldOf<2>(entry).bytes));
            statKinds_[fieldOf<1>(entry).number] = {name,
                                                    builder_.intern(fmt::format("args.{}", trace_.strings[name]))};
        });
        forEachMessage(plane_, Plane::EventKinds,
                       [&](std::string_view entry) { readKind(fieldOf<1>(entry).number, fieldOf<2>(entry).bytes); });
        forEachMessage(plane_, Plane::Stat, [&](std::string_view stat) {
            const Arg arg = argOf(stat);
            if (trace_.strings[arg.key] == "args.profile_start_time")
                trace_.info.clockBase = std::min(timeFrom(arg.value.bits), kTimeLimit);
        });
        forEachMessage(plane_, Plane::Line, [&](std::string_view line) { readLine(line); });
    }

private:
    struct Kind {
        StringId name{};
        std::vector<Arg> args;
    };

    StringId intern(const Field& field) { return builder_.internBytes(field.bytes, 0); }

    Arg argOf(std::string_view stat) {
        Arg arg;
        forEachField(stat, [&](const Field& field) {
            if (field.id == Stat::Kind) arg.key = statKinds_[field.number].second;
            if (field.id == Stat::Real) arg.value = ArgValue::ofReal(field.real());
            if (field.id == Stat::Unsigned) arg.value = ArgValue::ofUnsigned(field.number);
            if (field.id == Stat::Int) arg.value = ArgValue::ofInt(field.integer());
            if (field.id == Stat::Text) arg.value = ArgValue::ofText(intern(field));
            if (field.id == Stat::Reference) arg.value = ArgValue::ofText(statKinds_[field.number].first);
            if (field.id == Stat::Bytes)
                arg.value = ArgValue::ofText(builder_.intern(fmt::format("({} bytes)", field.bytes.size())));
        });
        return arg;
    }

    void readKind(std::uint64_t id, std::string_view message) {
        const auto fields = fieldsOf<EventKind::DisplayName>(message);
        Kind kind{intern(fields[EventKind::Name])};
        if (!fields[EventKind::DisplayName].bytes.empty())
            kind.args.push_back({builder_.intern("args.long_name"),
                                 ArgValue::ofText(std::exchange(kind.name, intern(fields[EventKind::DisplayName])))});
        forEachMessage(message, EventKind::Stat, [&](std::string_view stat) { kind.args.push_back(argOf(stat)); });
        kinds_[id] = std::move(kind);
    }

    void readLine(std::string_view line) {
        const auto fields = fieldsOf<Line::DisplayName>(line);
        if (!process_) process_ = builder_.addProcess({.pid = {std::ssize(trace_.processes) + 1}, .name = name_});
        const TrackId track = builder_.thread(*process_, {fields[Line::Id].integer()});
        trace_.tracks[raw(track)].name =
            intern(fields[fields[Line::DisplayName].bytes.empty() ? Line::Name : Line::DisplayName]);
        const Nanos base = std::clamp(fields[Line::StartNanos].integer(), -kTimeLimit, kBadTime);
        forEachMessage(line, Line::Event, [&](std::string_view message) {
            throwIfStopped(stop_);
            const auto event = fieldsOf<Event::Occurrences>(message);
            if (event[Event::Occurrences])
                return trace_.problems.report(problem::kUnsupported, std::nullopt, "events that are only totals");
            const Kind& kind = kinds_[event[Event::Kind].number];
            std::vector<Arg> args = kind.args;
            forEachMessage(message, Event::Stat, [&](std::string_view stat) { args.push_back(argOf(stat)); });
            const ArgsId argsId = args.empty() ? ArgsId::None : trace_.args.add(args);
            // Both ends are rounded alike, so that a zone stays inside its parent.
            const std::int64_t offset = event[Event::OffsetPicos].integer();
            const std::int64_t picos = event[Event::Picos].integer();
            const Nanos start = addTimes(base, offset / 1000);
            if (picos == 0) addInstant(builder_, track, start, kind.name, argsId);
            else
                addZone(builder_, track, {start, addTimes(start, picos / 1000 + (offset % 1000 + picos % 1000) / 1000)},
                        {.site = builder_.site(kind.name), .args = argsId});
        });
    }

    TraceBuilder& builder_;
    Trace& trace_;
    std::string_view plane_;
    const std::stop_token& stop_;
    StringId name_{};
    std::optional<ProcessId> process_;
    BigMap<std::uint64_t, std::pair<StringId, StringId>> statKinds_;  // the name, and the key made of it
    BigMap<std::uint64_t, Kind> kinds_;
};

std::uint64_t readVarint(BinaryReader& in) {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
        const auto byte = in.number<std::uint8_t>();
        value |= std::uint64_t{byte & 0x7FU} << std::min(shift, 63);
        if (byte < 0x80) return value;
    }
}

}  // namespace

/// It has no mark, but starts with a plane, and that with its id and one of a few names.
Confidence recognises(std::string_view head) {
    static const RE2 kStart(
        R"(\x0A[\x80-\xFF]{0,5}[\x00-\x7F](\x08[\x80-\xFF]{0,9}[\x00-\x7F])?\x12[\x04-\x7F](/host:|/device:|/custom:|#Chip|Task Environment|Host Threads))",
        RE2::Latin1);
    re2::StringPiece start(head.data(), head.size());
    return onlyIf(RE2::Consume(&start, kStart), Confidence::Certain);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    BinaryReader in(source, options);
    Trace& trace = builder.trace();
    try {
        while (in.has(1)) {
            const std::uint64_t offset = in.input.offset();
            const std::uint64_t id = readVarint(in) >> 3;
            const std::string_view bytes = in.bytes(readVarint(in));
            try {
                if (id == Space::Plane) PlaneReader(builder, bytes, options.stop).read();
                else if (id <= Space::Hostname && trace.info.properties.size() < 100)
                    trace.info.properties.push_back({id == Space::Hostname ? "Host" : "Profiler's warning",
                                                     std::string(trace.strings[builder.internBytes(bytes, offset)])});
            } catch (const protozero::exception&) {
                trace.problems.report(problem::kMalformedRecord, offset, "the rest of a plane");
            }
        }
    } catch (const BinaryReader::CutOff&) {
        trace.problems.report(problem::kCutOff, in.input.offset());
    }
    requireEvents(builder, "an XPlane profile");
}

}  // namespace zs::xplane
