#include "core/formats/perfetto/samples.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace zs::perfetto {

void Samples::readDefaults(std::string_view defaults) {
    const Field timebase = fieldOf<pb::PerfSampleDefaults::Timebase>(defaults);
    const std::int64_t perSecond = fieldOf<pb::Timebase::Frequency>(timebase.bytes).integer();
    if (perSecond > 0) context_.trace.info.samplingPeriod = 1'000'000'000 / perSecond;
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
    context_.recording.at(*time, [taken = Sample{*time, stack},
                                  pid = static_cast<std::int32_t>(fields[pb::PerfSample::Pid].number),
                                  tid = static_cast<std::int32_t>(fields[pb::PerfSample::Tid].number)](
                                     system::Tasks& tasks) {
        tasks.trackOf(pid > 0 ? tasks.thread(tid, pid, system::Source::Kernel) : tasks.thread(tid)).samples.push(taken);
    });
}

void Samples::finish() {
    Trace& trace = context_.trace;
    if (trace.info.samplingPeriod > 0) return;
    // Sampled by a count of events and not by time: a sample stands for the usual gap between two.
    std::vector<Nanos> gaps;
    for (const Track& track : trace.tracks) {
        for (std::size_t index = 1; index < track.samples.size(); ++index)
            gaps.push_back(track.samples[index].time - track.samples[index - 1].time);
    }
    if (gaps.empty()) return;
    const auto middle = gaps.begin() + std::ssize(gaps) / 2;
    std::ranges::nth_element(gaps, middle);
    trace.info.samplingPeriod = std::min<Nanos>(*middle, 1'000'000'000);
}

}  // namespace zs::perfetto
