#include "core/formats/perfetto/samples.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace zs::perfetto {

void Samples::readDefaults(std::string_view defaults) {
    constexpr std::uint64_t kCpuClock = 1;
    constexpr std::uint64_t kTaskClock = 3;
    constexpr std::uint64_t kContextSwitches = 4;
    const auto timebase = fieldsOf<pb::Timebase::RawEvent>(fieldOf<pb::PerfSampleDefaults::Timebase>(defaults).bytes);
    const std::uint64_t perSecond = timebase[pb::Timebase::Frequency].number;
    // A period counts events, which are nanoseconds only for the two clocks. The first is the default.
    const std::uint64_t counter = timebase[pb::Timebase::Counter].number;
    const bool countsTime = !timebase[pb::Timebase::Tracepoint] && !timebase[pb::Timebase::RawEvent] &&
                            (counter <= kCpuClock || counter == kTaskClock);
    const std::uint64_t period = perSecond > 0 ? 1'000'000'000 / perSecond
                                 : countsTime  ? timebase[pb::Timebase::Period].number
                                               : 0;
    const std::string_view tracepoint = fieldOf<pb::Tracepoint::Name>(timebase[pb::Timebase::Tracepoint].bytes).bytes;
    context_.sequence->samplesWaits = counter == kContextSwitches || tracepoint.ends_with("sched_switch");
    context_.sequence->samplePeriod = static_cast<std::uint32_t>(std::min<std::uint64_t>(period, UINT32_MAX));
}

StackFrame Samples::frameOf(std::uint64_t id) {
    const auto fields = fieldsOf<pb::Frame::LineNumber>(context_.message(Interned::Frame, id));
    std::string image;
    forEachField(context_.message(Interned::Mapping, fields[pb::Frame::MappingId].number), [&](const Field& field) {
        if (field.id == pb::Mapping::PathStringIds)
            forEachVarint(field, [&](std::uint64_t part) {
                image.append("/").append(context_.trace.strings[context_.string(Interned::MappingPath, part)]);
            });
    });
    StackFrame frame{.function = context_.string(Interned::FunctionName, fields[pb::Frame::FunctionNameId].number),
                     .file = context_.string(Interned::SourcePath, fields[pb::Frame::SourcePathIid].number),
                     .image = context_.intern(image),
                     .line = static_cast<std::uint32_t>(fields[pb::Frame::LineNumber].number),
                     .inKernel = image == "/kernel" || image.starts_with("/[kernel")};
    if (frame.function == StringId::Empty)
        frame.function = context_.intern(fmt::format("{}+0x{:x}", fileName(image), fields[pb::Frame::RelPc].number));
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
            StackId& known = known_[{stack, frame.function, frame.image, frame.file, frame.line}];
            if (known == StackId::None) known = context_.trace.stacks.add(frame);
            stack = known;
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
    context_.builder.cover(*time, *time);
    context_.recording.at(*time, [taken = Sample{*time, stack, context_.sequence->samplePeriod},
                                  list = context_.sequence->samplesWaits ? &Track::waitStacks : &Track::samples,
                                  pid = context_.recording.idOf(fields[pb::PerfSample::Pid].int32()),
                                  tid = context_.recording.idOf(fields[pb::PerfSample::Tid].int32())](
                                     system::Tasks& tasks) {
        (tasks.trackOf(pid > 0 ? tasks.thread(tid, pid, system::Source::Kernel) : tasks.thread(tid)).*list).push(taken);
    });
}

}  // namespace zs::perfetto
