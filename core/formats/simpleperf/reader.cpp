// What `simpleperf report-sample --protobuf` writes: records of samples, and after them the files and threads.
#include "core/base/error.h"
#include "core/builder/schedule_writer.h"
#include "core/formats/common/events.h"
#include "core/formats/common/protobuf.h"

namespace zs::simpleperf {
namespace {

using namespace proto;

constexpr std::string_view kMagic = "SIMPLEPERF";

class Importer {
public:
    explicit Importer(TraceBuilder& builder) : builder_(builder), trace_(builder.trace()) {}

    void take(std::string_view record, std::uint64_t offset) {
        enum Kind : std::uint8_t { SampleRecord = 1, Lost, FileRecord, ThreadRecord, MetaInfo, ContextSwitch };
        offset_ = offset;
        forEachField(record, [&](const Field& field) {
            const auto [none, first, second, third] = fieldsOf<3>(field.bytes);
            switch (field.id) {
                case SampleRecord: return readSample(field.bytes);
                case Lost:
                    return trace_.problems.report(problem::kLostEvents, offset, "stack samples",
                                                  std::min<std::uint64_t>(second.number, UINT32_MAX));
                case FileRecord: files_[first.number] = {intern(second), textsIn(field.bytes, 3)}; return;
                case ThreadRecord: threads_[first.int32()] = {second.int32(), intern(third)}; return;
                case MetaInfo: events_ = textsIn(field.bytes, 1); return;
                case ContextSwitch:
                    switches_[third.int32()].emplace_back(timeFrom(second.number), first.number != 0);
                    return;
                default: trace_.problems.report(problem::kUnsupported, offset, "records of an unknown kind");
            }
        });
    }

    void finish() {
        BigVector<StackId> stacks(1);
        for (const auto& [caller, file, symbol, address] : nodes_) {
            const Library& library = files_[file];
            const std::string_view path = trace_.strings[library.path];
            const bool inKernel = path.starts_with("[kernel") || path.ends_with(".ko");
            const StringId name =
                symbol < library.symbols.size() ? library.symbols[symbol] : builder_.intern(bareName(path, address));
            stacks.push_back(trace_.stacks.intern({.function = name,
                                                   .image = library.path,
                                                   .caller = stacks[caller],
                                                   .inKernel = inKernel,
                                                   .address = address}));
        }
        std::map<std::uint64_t, SampleSetId> sets;
        for (const Taken& taken : samples_) {
            const auto [set, isNew] = sets.try_emplace(taken.event);
            if (isNew)
                set->second = builder_.sampleSet(
                    setOfPerfEvent(taken.event < events_.size() ? trace_.strings[events_[taken.event]] : "events"));
            addSample(builder_, threadOf(taken.tid), set->second, {taken.time, stacks[taken.node], taken.count});
        }
        for (auto& [tid, switches] : switches_) addRuns(threadOf(tid), switches);
    }

private:
    using Node =
        std::tuple<std::uint32_t, std::uint64_t, std::uint64_t, std::uint64_t>;  // caller from 1, file, symbol, address
    using Switches = BigVector<std::pair<Nanos, bool>>;
    struct Taken {
        Nanos time;
        std::int64_t tid;
        std::int64_t count;
        std::uint64_t event;
        std::uint32_t node;
    };
    struct Library {
        StringId path{};
        std::vector<StringId> symbols;
    };

    StringId intern(const Field& field) { return builder_.internBytes(field.bytes, offset_); }
    std::vector<StringId> textsIn(std::string_view message, std::uint32_t id) {
        std::vector<StringId> texts;
        forEachField(message, [&](const Field& field) {
            if (field.id == id) texts.push_back(intern(field));
        });
        return texts;
    }

    void readSample(std::string_view message) {
        constexpr std::uint32_t kCallChain = 3;
        std::vector<std::string_view> chain;
        forEachField(message, [&](const Field& field) {
            if (field.id == kCallChain) chain.push_back(field.bytes);
        });
        std::uint32_t node = 0;
        for (; !chain.empty(); chain.pop_back()) {
            const auto [none, address, file, symbol] = fieldsOf<3>(chain.back());
            const auto [entry, isNew] = numbers_.try_emplace({node, file.number, symbol.number, address.number},
                                                             static_cast<std::uint32_t>(nodes_.size() + 1));
            if (isNew) nodes_.push_back(entry->first);
            node = entry->second;
        }
        const auto [none, time, tid, last, count, event] = fieldsOf<5>(message);
        samples_.push_back(
            {timeFrom(time.number), tid.int32(), std::max<Nanos>(timeFrom(count.number), 1), event.number, node});
    }

    TrackId threadOf(std::int64_t tid) {
        const auto [pid, name] = threads_.try_emplace(tid, tid, StringId::Empty).first->second;
        const ProcessId process = builder_.process({pid});
        const TrackId thread = builder_.thread(process, {tid});
        trace_.tracks[raw(thread)].name = name;
        if (pid == tid) trace_.processes[raw(process)].name = name;
        return thread;
    }

    void addRuns(TrackId thread, Switches& switches) {
        stableSortBy(switches, &Switches::value_type::first);
        ScheduleWriter runs(builder_.blocks());
        for (std::size_t index = 1; index < switches.size(); ++index) {
            const TimeRange time{switches[index - 1].first, switches[index].first};
            if (!switches[index - 1].second || switches[index].second || !checkTime(builder_, time.end)) continue;
            builder_.cover(time.start, time.end);
            runs.add({.time = time});
        }
        trace_.tracks[raw(thread)].schedule = runs.finish();
    }

    TraceBuilder& builder_;
    Trace& trace_;
    std::uint64_t offset_ = 0;
    BigVector<Node> nodes_;
    BigMap<Node, std::uint32_t> numbers_;
    BigDeque<Taken> samples_;
    std::map<std::uint64_t, Library> files_;
    std::map<std::int64_t, std::pair<std::int64_t, StringId>> threads_;
    std::map<std::int64_t, Switches> switches_;
    std::vector<StringId> events_;
};

}  // namespace

Confidence recognises(std::string_view head) { return onlyIf(head.starts_with(kMagic), Confidence::Certain); }

void read(ByteSource& source, TraceBuilder& builder, const LoadOptions& options) {
    BinaryReader in(source, options);
    Importer importer(builder);
    try {
        in.bytes(kMagic.size());
        if (const auto version = in.number<std::uint16_t>(); version != 1)
            throw Error(fmt::format("it is a simpleperf report of version {}, and Zonescope reads version 1", version));
        while (const auto size = in.number<std::uint32_t>()) {
            const std::uint64_t offset = in.input.offset();
            try {
                importer.take(in.bytes(size), offset);
            } catch (const protozero::exception&) {
                builder.trace().problems.report(problem::kMalformedRecord, offset);
            }
        }
    } catch (const BinaryReader::CutOff&) {
        builder.trace().problems.report(problem::kCutOff, in.input.offset());
    }
    importer.finish();
    requireEvents(builder, "a simpleperf report");
}

}  // namespace zs::simpleperf
