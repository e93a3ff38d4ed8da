// Fuchsia's trace format, which magic-trace writes too: records of 64-bit words, whose first gives the kind and size.
#include <absl/numeric/int128.h>

#include <cmath>

#include "core/formats/common/events.h"

namespace zs::fxt {
namespace {

std::uint64_t bits(std::uint64_t word, int first, int count) {
    return word >> first & ((std::uint64_t{1} << count) - 1);
}

/// What is left of a record or an argument.
struct Words {
    struct TooShort {};

    std::string_view bytes(std::size_t count) {
        const std::size_t padded = (count + 7) / 8 * 8;
        if (padded > rest.size()) throw TooShort();
        return std::exchange(rest, rest.substr(padded)).substr(0, count);
    }
    std::uint64_t next() {
        std::uint64_t word = 0;
        std::memcpy(&word, std::to_address(bytes(sizeof word).begin()), sizeof word);
        return word;
    }

    std::string_view rest;
};

class Importer {
public:
    explicit Importer(TraceBuilder& builder) : builder_(builder), trace_(builder.trace()) {}

    void take(std::uint64_t header, Words words, std::uint64_t offset) {
        enum Kind : std::uint8_t { Metadata, Ticks, String, Thread, Event, KernelObject = 7, Scheduling, Log };
        offset_ = offset;
        switch (bits(header, 0, 4)) {
            case Metadata: return readMetadata(header);
            case Ticks: provider_->ticksPerSecond = std::max<std::uint64_t>(words.next(), 1); return;
            case String:
                provider_->strings[bits(header, 16, 15)] =
                    builder_.internBytes(words.bytes(bits(header, 32, 15)), offset);
                return;
            case Thread: provider_->threads[bits(header, 16, 8)] = threadOf(0, words); return;
            case Event: return readEvent(header, words);
            case KernelObject: return readObject(header, words);
            case Log: {
                const Nanos time = timeOf(words.next());
                const TrackId thread = threadOf(bits(header, 32, 8), words);
                const StringId text = builder_.internBytes(words.bytes(bits(header, 16, 15)), offset);
                if (checkTime(builder_, time)) builder_.addMessage({.time = time, .thread = thread, .text = text});
                return;
            }
            default:
                trace_.problems.report(problem::kUnsupported, offset,
                                       bits(header, 0, 4) == Scheduling ? "scheduling records" : "blobs and objects");
        }
    }

private:
    /// Each has its own tables.
    struct Provider {
        std::uint64_t ticksPerSecond = 1'000'000'000;
        absl::flat_hash_map<std::uint64_t, StringId> strings;
        absl::flat_hash_map<std::uint64_t, TrackId> threads;
    };

    void readMetadata(std::uint64_t header) {
        enum Kind : std::uint8_t { ProviderInfo = 1, ProviderSection, ProviderEvent };
        const std::uint64_t kind = bits(header, 16, 4);
        if (kind == ProviderInfo || kind == ProviderSection)
            provider_ =
                &providers_.try_emplace(bits(header, 20, 32), Provider{provider_->ticksPerSecond}).first->second;
        if (kind == ProviderEvent) trace_.problems.report(problem::kLostEvents, offset_, "a buffer was full");
    }

    [[nodiscard]] Nanos timeOf(std::uint64_t ticks) const {
        const absl::uint128 nanos = absl::uint128(ticks) * 1'000'000'000 / provider_->ticksPerSecond;
        return timeFrom(absl::Uint128Low64(std::min<absl::uint128>(nanos, UINT64_MAX)));
    }
    StringId stringOf(std::uint64_t reference, Words& words) {
        constexpr std::uint64_t kInline = 0x8000;
        if ((reference & kInline) != 0) return builder_.internBytes(words.bytes(reference & ~kInline), offset_);
        const auto found = provider_->strings.find(reference);
        if (found == provider_->strings.end() && reference != 0)
            trace_.problems.report(problem::kBadValue, offset_, "a name that was never defined");
        return found != provider_->strings.end() ? found->second : StringId::Empty;
    }
    TrackId threadOf(std::uint64_t reference, Words& words) {
        if (reference != 0)
            return provider_->threads.contains(reference) ? provider_->threads[reference] : throw Words::TooShort();
        const ProcessId process = builder_.process({static_cast<std::int64_t>(words.next())});
        return builder_.thread(process, {static_cast<std::int64_t>(words.next())});
    }

    std::vector<Arg> argsOf(std::uint64_t count, Words& record) {
        enum Kind : std::uint8_t { Null, Int32, Uint32, Int64, Uint64, Real, Text, Pointer, ObjectId, Bool };
        std::vector<Arg> args;
        for (; count > 0; --count) {
            const std::uint64_t header = record.next();
            Words words{record.bytes(8 * (std::max<std::uint64_t>(bits(header, 4, 12), 1) - 1))};
            const StringId name = stringOf(bits(header, 16, 16), words);
            StringId& key = keys_[name];
            if (key == StringId::Empty) key = builder_.intern(fmt::format("args.{}", trace_.strings[name]));
            ArgValue& value = args.emplace_back(Arg{key}).value;
            switch (bits(header, 0, 4)) {
                case Int32: value = ArgValue::ofInt(static_cast<std::int32_t>(header >> 32)); break;
                case Uint32: value = ArgValue::ofUnsigned(header >> 32); break;
                case Int64: value = {ArgType::Int, words.next()}; break;
                case Uint64:
                case ObjectId: value = ArgValue::ofUnsigned(words.next()); break;
                case Pointer: value = ArgValue::ofText(builder_.intern(fmt::format("{:#x}", words.next()))); break;
                case Real: value = {ArgType::Real, words.next()}; break;
                case Text: value = ArgValue::ofText(stringOf(bits(header, 32, 16), words)); break;
                case Bool: value = ArgValue::ofBool(bits(header, 32, 1) != 0); break;
                default: break;
            }
        }
        return args;
    }

    void readObject(std::uint64_t header, Words& words) {
        enum Kind : std::uint8_t { Process = 1, Thread };
        const Ident id{static_cast<std::int64_t>(words.next())};
        const StringId name = stringOf(bits(header, 24, 16), words);
        if (bits(header, 16, 8) == Process) trace_.processes[raw(builder_.process(id))].name = name;
        for (const Arg& arg : argsOf(bits(header, 40, 4), words)) {
            if (bits(header, 16, 8) != Thread || trace_.strings[arg.key] != "args.process") continue;
            const TrackId thread = builder_.thread(builder_.process({static_cast<std::int64_t>(arg.value.bits)}), id);
            trace_.tracks[raw(thread)].name = name;
        }
    }

    void readEvent(std::uint64_t header, Words& words) {
        enum Kind : std::uint8_t {
            Instant,
            Counter,
            Begin,
            End,
            Whole,
            AsyncBegin,
            AsyncInstant,
            AsyncEnd,
            FlowBegin,
            FlowStep,
            FlowEnd
        };
        const std::uint64_t kind = bits(header, 16, 4);
        const Nanos time = timeOf(words.next());
        const TrackId thread = threadOf(bits(header, 24, 8), words);
        const StringId category = stringOf(bits(header, 32, 16), words);
        const StringId name = stringOf(bits(header, 48, 16), words);
        const std::vector<Arg> args = argsOf(bits(header, 20, 4), words);
        if (!checkTime(builder_, time)) return;
        const ProcessId process = trace_.track(thread).process;
        if (kind == Counter) return addPoints(process, name, words.next(), time, args);
        const ArgsId argsId = args.empty() ? ArgsId::None : trace_.args.add(args);
        if (kind == Instant || kind == AsyncInstant) return addInstant(builder_, thread, time, name, argsId, category);
        if (kind > FlowEnd) return trace_.problems.report(problem::kUnsupported, offset_, "events of an unknown kind");
        if (kind >= FlowBegin)
            return builder_.addFlowPoint({.key = words.next(),
                                          .time = time,
                                          .offset = offset_,
                                          .track = thread,
                                          .role = std::array{FlowPoint::Role::Start, FlowPoint::Role::Step,
                                                             FlowPoint::Role::Last}[kind - FlowBegin]});
        // An end closes the innermost zone, whatever its name.
        const ZoneFacts facts{
            .site = kind == End ? SiteId::None : builder_.site(name), .category = category, .args = argsId};
        if (kind == Whole) return addZone(builder_, thread, {time, timeOf(words.next())}, facts);
        if (kind <= End)
            return builder_.stage(thread, {.kind = kind == Begin ? StagedEvent::Kind::Begin : StagedEvent::Kind::End,
                                           .time = time,
                                           .facts = facts,
                                           .offset = offset_});
        builder_.addAsyncEdge({.time = time,
                               .key = words.next(),
                               .offset = offset_,
                               .facts = facts,
                               .process = process,
                               .isBegin = kind == AsyncBegin,
                               .nests = true});
    }

    void addPoints(ProcessId process, StringId name, std::uint64_t id, Nanos time, std::span<const Arg> series) {
        for (const Arg& arg : series) {
            const std::string title =
                fmt::format("{}{} {}", trace_.strings[name], id == 0 ? "" : fmt::format(" [{}]", id),
                            shortKey(trace_.strings[arg.key]));
            const std::optional<double> value = arg.value.number();
            if (value && std::isfinite(*value))
                builder_.addCounterPoint(builder_.counter(process, builder_.intern(title)), {time, *value});
            else trace_.problems.report(problem::kBadValue, offset_, "a counter value that is not a finite number");
        }
    }

    TraceBuilder& builder_;
    Trace& trace_;
    std::uint64_t offset_ = 0;
    std::map<std::uint64_t, Provider> providers_;
    Provider* provider_ = &providers_[0];
    absl::flat_hash_map<StringId, StringId> keys_;
};

}  // namespace

Confidence recognises(std::string_view head) {
    return onlyIf(head.starts_with({"\x10\x00\x04\x46\x78\x54\x16\x00", 8}), Confidence::Certain);
}

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    constexpr std::uint64_t kLargeRecord = 15;
    BinaryReader in(source, options);
    Importer importer(builder);
    Problems& problems = builder.trace().problems;
    try {
        while (in.has(1)) {
            const std::uint64_t offset = in.input.offset();
            const auto header = in.number<std::uint64_t>();
            const std::uint64_t size = bits(header, 4, bits(header, 0, 4) == kLargeRecord ? 32 : 12);
            try {
                if (size == 0 && header != 0) throw Words::TooShort();
                if (size > 0) importer.take(header, {in.bytes(8 * (size - 1))}, offset);
            } catch (const Words::TooShort&) {
                problems.report(problem::kMalformedRecord, offset);
            }
        }
    } catch (const BinaryReader::CutOff&) {
        problems.report(problem::kCutOff, in.input.offset());
    }
    requireEvents(builder, "a Fuchsia trace");
}

}  // namespace zs::fxt
