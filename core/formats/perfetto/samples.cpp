#include "core/formats/perfetto/samples.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/formats/common/events.h"

namespace zs::perfetto {
namespace {

std::optional<std::uint16_t> coreIn(const Field& field) {
    return field && field.number < system::kMaxCores ? std::optional(static_cast<std::uint16_t>(field.number))
                                                     : std::nullopt;
}

}  // namespace

void Samples::readDefaults(std::string_view defaults) {
    // PerfEvents.Counter, in perf's words. The first is the default.
    constexpr std::array<std::string_view, 20> kCounters{"cpu-clock",
                                                         "cpu-clock",
                                                         "page-faults",
                                                         "task-clock",
                                                         "context-switches",
                                                         "cpu-migrations",
                                                         "minor-faults",
                                                         "major-faults",
                                                         "alignment-faults",
                                                         "emulation-faults",
                                                         "cpu-cycles",
                                                         "instructions",
                                                         "cache-references",
                                                         "cache-misses",
                                                         "branch-instructions",
                                                         "branch-misses",
                                                         "bus-cycles",
                                                         "stalled-cycles-frontend",
                                                         "stalled-cycles-backend",
                                                         "ref-cycles"};
    const auto timebase = fieldsOf<pb::Timebase::RawEvent>(fieldOf<pb::PerfSampleDefaults::Timebase>(defaults).bytes);
    const std::uint64_t counter = timebase[pb::Timebase::Counter].number;
    std::string name(timebase[pb::Timebase::Tracepoint]
                         ? fieldOf<pb::Tracepoint::Name>(timebase[pb::Timebase::Tracepoint].bytes).bytes
                     : timebase[pb::Timebase::RawEvent] || counter >= kCounters.size() ? "events"
                                                                                       : kCounters[counter]);
    repairUtf8(name);
    const std::uint64_t perSecond = timebase[pb::Timebase::Frequency].number;
    const auto period =
        static_cast<std::int64_t>(std::min<std::uint64_t>(timebase[pb::Timebase::Period].number, UINT32_MAX));

    Sequence& sequence = *context_.sequence;
    if (name == "context-switches" || name.ends_with("sched_switch")) {
        sequence.sampleSet = SampleSet::waits();
        sequence.sampleWeight = perSecond > 0 ? 1 : std::max<std::int64_t>(period, 1);
    } else if (name.ends_with("-clock") || (perSecond > 0 && (name == "cpu-cycles" || name == "ref-cycles"))) {
        // Cycles pass only while a thread runs, so samples of them at a steady rate measure its time.
        sequence.sampleSet = SampleSet::running();
        sequence.sampleWeight = perSecond > 0 ? static_cast<std::int64_t>(1'000'000'000 / perSecond) : period;
    } else {
        sequence.sampleSet = {.name = name, .unit = SampleUnit::Count};
        sequence.sampleWeight = perSecond > 0 || period == 0 ? std::nullopt : std::optional(period);
    }
}

std::int64_t Samples::weightOf(std::uint64_t cpu, std::uint64_t count) {
    if (context_.sequence->sampleWeight) return *context_.sequence->sampleWeight;
    // What the counter was before a core's first sample is not known, so that one counts only its own event.
    const std::uint64_t before =
        std::exchange(context_.sequence->sampleCounts.try_emplace(cpu, count).first->second, count);
    return count > before ? static_cast<std::int64_t>(std::min<std::uint64_t>(count - before, kTimeLimit)) : 1;
}

StackFrame Samples::frameOf(std::uint64_t id) {
    const auto fields = fieldsOf<pb::Frame::LineNumber>(context_.message(Interned::Frame, id));
    std::string image;
    StringId buildId{};
    forEachField(context_.message(Interned::Mapping, fields[pb::Frame::MappingId].number), [&](const Field& field) {
        // A missing build id costs the user nothing that is shown, so it is not reported.
        if (field.id == pb::Mapping::BuildId &&
            context_.sequence->strings.find(Interned::BuildId, field.number) != nullptr)
            buildId = context_.string(Interned::BuildId, field.number);
        if (field.id == pb::Mapping::PathStringIds)
            forEachVarint(field, [&](std::uint64_t part) {
                image.append("/").append(context_.trace.strings[context_.string(Interned::MappingPath, part)]);
            });
    });
    StackFrame frame{.function = context_.string(Interned::FunctionName, fields[pb::Frame::FunctionNameId].number),
                     .file = context_.string(Interned::SourcePath, fields[pb::Frame::SourcePathIid].number),
                     .image = context_.intern(image),
                     .line = static_cast<std::uint32_t>(fields[pb::Frame::LineNumber].number),
                     .inKernel = image == "/kernel" || image.starts_with("/[kernel"),
                     .buildId = buildId,
                     .address = fields[pb::Frame::RelPc].number};
    if (frame.function == StringId::Empty) frame.function = context_.intern(bareName(image, frame.address));
    return frame;
}

StackId Samples::stackOf(std::uint64_t id) {
    if (const auto cached = context_.sequence->stacks.find(id); cached != context_.sequence->stacks.end())
        return cached->second;
    StackId stack = StackId::None;
    forEachField(context_.message(Interned::CallStack, id), [&](const Field& field) {
        if (field.id != pb::Callstack::FrameIds) return;
        forEachVarint(field, [&](std::uint64_t frameId) {
            StackFrame frame = frameOf(frameId);
            frame.caller = stack;
            stack = context_.trace.stacks.intern(frame);
        });
    });
    if (stack != StackId::None) context_.sequence->stacks[id] = stack;
    return stack;
}

void Samples::read(std::string_view sample) {
    const auto fields = fieldsOf<pb::PerfSample::KernelRecordsLost>(sample);
    if (fields[pb::PerfSample::KernelRecordsLost].number > 0)
        return context_.report(problem::kLostEvents, "stack samples",
                               static_cast<std::uint32_t>(fields[pb::PerfSample::KernelRecordsLost].number));
    if (!fields[pb::PerfSample::Tid]) return;  // the profiler's news of itself
    const StackId stack = stackOf(fields[pb::PerfSample::CallstackIid].number);
    if (stack == StackId::None) return context_.report(problem::kLostEvents, "the stack of a sample");
    const std::optional<Nanos> time = context_.requiredTime();
    if (!time) return;
    add({*time, stack, weightOf(fields[pb::PerfSample::Cpu].number, fields[pb::PerfSample::TimebaseCount].number),
         coreIn(fields[pb::PerfSample::Cpu])},
        context_.sequence->sampleSet, fields[pb::PerfSample::Pid].int32(), fields[pb::PerfSample::Tid].int32());
}

void Samples::add(const Sample& sample, const SampleSet& set, std::int64_t ownPid, std::int64_t ownTid) {
    context_.builder.cover(sample.time, sample.time);
    context_.recording.at(
        sample.time, [sample, id = context_.builder.sampleSet(set), pid = context_.recording.idOf(ownPid),
                      tid = context_.recording.idOf(ownTid)](system::Tasks& tasks) {
            Track& thread = tasks.trackOf(pid > 0 ? tasks.thread(tid, pid, system::Source::Kernel) : tasks.thread(tid));
            thread.listFor(id).samples.push(sample);
        });
}

StackId Samples::stackIn(std::string_view frames) {
    StackId stack = StackId::None;
    forEachMessage(frames, 1, [&](std::string_view frame) {
        const auto [none, function, file, line] = fieldsOf<3>(frame);
        stack = context_.trace.stacks.intern({.function = context_.intern(function.bytes),
                                              .file = context_.intern(file.bytes),
                                              .line = static_cast<std::uint32_t>(line.number),
                                              .caller = stack});
    });
    return stack;
}

void Samples::readStackSample(std::string_view sample) {
    using pb::StackSample;
    constexpr std::uint64_t kNanoseconds = 1;
    constexpr std::uint64_t kBytes = 4;
    const auto fields = fieldsOf<StackSample::PrimaryWeight>(sample);
    // Each is in the packet, or interned under the number in the next field.
    const auto given = [&](std::size_t field, Interned kind) {
        return fields[field] ? fields[field].bytes : context_.message(kind, fields[field + 1].number);
    };
    const StackId stack = fields[StackSample::Callstack] ? stackIn(fields[StackSample::Callstack].bytes)
                                                         : stackOf(fields[StackSample::CallstackIid].number);
    if (stack == StackId::None) return context_.report(problem::kLostEvents, "the stack of a sample");
    const std::optional<Nanos> time = context_.requiredTime();
    if (!time) return;

    const auto usual = fieldsOf<2>(context_.sequence->stackSampleDefaults);
    const std::string_view own = given(StackSample::PrimaryDescriptor, Interned::SampleCounter);
    std::vector<std::string_view> counters{own.empty() ? usual[2].bytes : own};
    std::vector<std::uint64_t> weights{fields[StackSample::PrimaryWeight].number};
    forEachField(sample, [&](const Field& field) {
        if (field.id == StackSample::FollowerDescriptors) counters.push_back(field.bytes);
        if (field.id == StackSample::FollowerDescriptorIids)
            forEachVarint(field,
                          [&](std::uint64_t id) { counters.push_back(context_.message(Interned::SampleCounter, id)); });
        if (field.id == StackSample::FollowerWeights)
            forEachVarint(field, [&](std::uint64_t weight) { weights.push_back(weight); });
    });
    if (counters.size() == 1)
        forEachMessage(context_.sequence->stackSampleDefaults, 3,
                       [&](std::string_view counter) { counters.push_back(counter); });
    if (weights.size() > counters.size()) context_.report(problem::kBadValue, "a sample's weight with no counter");

    const auto [none, taskId, pid, tid] = fieldsOf<3>(given(StackSample::TaskContext, Interned::SampleTask));
    const auto cpu = coreIn(fieldOf<2>(given(StackSample::ExecutionContext, Interned::SampleCore)));
    for (std::size_t index = 0; index < std::min(weights.size(), counters.size()); ++index) {
        const auto [nothing, id, name, unit, unitName, multiplier] = fieldsOf<5>(counters[index]);
        // The first counter's set has the profiler's name, which SQL gives as the source.
        const std::string_view title = index == 0 && usual[1] ? usual[1].bytes : name ? name.bytes : "samples";
        const SampleSet set{std::string(context_.trace.strings[context_.intern(title)]),
                            unit.number == kNanoseconds ? SampleUnit::Nanoseconds
                            : unit.number == kBytes     ? SampleUnit::Bytes
                                                        : SampleUnit::Count};
        const bool isWeighed = index > 0 || fields[StackSample::PrimaryWeight] || set.unit == SampleUnit::Nanoseconds;
        const std::uint64_t scale = std::max<std::uint64_t>(multiplier.number, 1);
        if (weights[index] > kTimeLimit / scale) context_.report(problem::kBadValue, "a sample's weight");
        else if (index == 0 || weights[index] > 0)
            add({*time, stack, isWeighed ? static_cast<std::int64_t>(weights[index] * scale) : 1, cpu}, set,
                pid.int32(), tid ? tid.int32() : pid.int32());
    }
}

void Samples::readStream(std::string_view packet) {
    Sequence& sequence = *context_.sequence;
    if (sequence.thread == nullptr) return context_.report(kMissingState, "stack samples of no known thread");
    std::vector<std::uint64_t> stacks;
    std::vector<std::uint64_t> gaps;
    forEachField(packet, [&](const Field& field) {
        if (field.id == pb::StreamingProfile::CallstackIid)
            forEachVarint(field, [&](std::uint64_t id) { stacks.push_back(id); });
        if (field.id == pb::StreamingProfile::TimestampDeltaUs)
            forEachVarint(field, [&](std::uint64_t gap) { gaps.push_back(gap); });
    });
    for (std::size_t index = 0; index < std::min(stacks.size(), gaps.size()); ++index) {
        const std::uint64_t micros = std::min<std::uint64_t>(sequence.micros += gaps[index], INT64_MAX / 1000);
        if (const std::optional<Nanos> time = context_.convert(Clocks::kMonotonic, micros * 1000)) {
            sequence.thread->noteEvent(*time);
            streamed_.emplace_back(sequence.thread, Sample{*time, stackOf(stacks[index])});
        }
    }
}

void Samples::readHeap(std::string_view packet) {
    // Android 10 has the interned data in the packet, with one list for all kinds of string.
    Sequence& sequence = *context_.sequence;
    forEachField(packet, [&](const Field& field) {
        if (field.id > pb::ProfilePacket::Mappings) return;
        const auto [none, id, text] = fieldsOf<2>(field.bytes);
        if (field.id == pb::ProfilePacket::Frames) sequence.messages[{Interned::Frame, id.number}] = field.bytes;
        if (field.id == pb::ProfilePacket::Callstacks)
            sequence.messages[{Interned::CallStack, id.number}] = field.bytes;
        if (field.id == pb::ProfilePacket::Mappings) sequence.messages[{Interned::Mapping, id.number}] = field.bytes;
        if (field.id != pb::ProfilePacket::Strings) return;
        std::string name(text.bytes);
        repairUtf8(name);  // it may be a build id
        for (const Interned kind : {Interned::FunctionName, Interned::MappingPath})
            sequence.strings.set(kind, id.number, context_.intern(name));
    });
    forEachField(packet, [&](const Field& field) {
        if (field.id == pb::ProfilePacket::ProcessDumps) readDump(field.bytes);
    });
}

void Samples::readDump(std::string_view dump) {
    const auto fields = fieldsOf<pb::HeapDump::HeapName>(dump);
    if (fields[pb::HeapDump::BufferOverran].number != 0 || fields[pb::HeapDump::BufferCorrupted].number != 0 ||
        fields[pb::HeapDump::HitGuardrail].number != 0)
        context_.report(problem::kLostEvents, "a heap profile ended early");
    const std::int64_t pid = context_.recording.idOf(fields[pb::HeapDump::Pid].int32());
    const Heap heap{context_.sequenceId, pid, context_.intern(fields[pb::HeapDump::HeapName].bytes)};
    if (!heaps_.contains(heap)) {
        context_.recording.at(context_.time.value_or(context_.latestTime), [this, heap, pid](system::Tasks& tasks) {
            heapThreads_[heap] = tasks[tasks.thread(pid, pid, system::Source::Kernel)].track;
        });
    }
    std::map<std::uint64_t, HeapUse>& uses = heaps_[heap];
    forEachField(dump, [&](const Field& field) {
        if (field.id != pb::HeapDump::Samples) return;
        using pb::HeapSample;
        const auto sample = fieldsOf<HeapSample::SelfMaxCount>(field.bytes);
        // A dump of the peak has only what was in use then.
        const std::uint64_t bytes =
            std::max(sample[HeapSample::SelfAllocated].number, sample[HeapSample::SelfMax].number);
        const std::uint64_t blocks =
            std::max(sample[HeapSample::AllocCount].number, sample[HeapSample::SelfMaxCount].number);
        uses[sample[HeapSample::CallstackId].number] = {
            stackOf(sample[HeapSample::CallstackId].number),
            {bytes - std::min(bytes, sample[HeapSample::SelfFreed].number), bytes,
             blocks - std::min(blocks, sample[HeapSample::FreeCount].number), blocks}};
    });
}

void Samples::finish(Tracks& tracks) {
    TraceBuilder& builder = context_.builder;
    for (const auto& [thread, sample] : streamed_)
        addSample(builder, tracks.trackOf(*thread), builder.sampleSet(SampleSet::running()), sample);
    constexpr std::array kNames{"inuse_space", "alloc_space", "inuse_objects", "alloc_objects"};
    for (const auto& [heap, thread] : heapThreads_) {
        const std::string_view name = context_.trace.strings[std::get<StringId>(heap)];
        for (std::size_t figure = 0; figure < kNames.size(); ++figure) {
            const SampleSet set{
                name.empty() || name == "libc.malloc" ? kNames[figure] : fmt::format("{} {}", name, kNames[figure]),
                figure < 2 ? SampleUnit::Bytes : SampleUnit::Count, false};
            for (const auto& [id, use] : heaps_[heap]) {
                if (use.figures[figure] > 0)
                    addSample(builder, thread, builder.sampleSet(set), {0, use.stack, timeFrom(use.figures[figure])});
            }
        }
    }
}

}  // namespace zs::perfetto
