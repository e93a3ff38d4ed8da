#include "core/formats/tracy/wire/samples.h"

namespace zs::tracy::wire {

void Samples::take(const Event& event) {
    constexpr std::size_t kMostFrames = 1024;
    program_.trackOf(event[Field::Thread]);
    std::vector<std::uint64_t> frames = names_.takeFrames();
    if (event.time <= 0) return builder_.trace().problems.report(kTimeless, std::nullopt, kStackSamples);
    Thread& thread = threads_[event[Field::Thread]];
    Taken::Kind kind = event.kind() == Kind::WaitSample ? Taken::Kind::Wait : Taken::Kind::Running;
    if (thread.last && thread.last->time == event.time) {
        if (thread.lastFrames.size() < kMostFrames)
            frames.insert(frames.begin(), thread.lastFrames.begin(), thread.lastFrames.end());
        kind = std::min(kind, thread.last->kind);
    } else if (thread.last) {
        thread.taken.push(*thread.last);
    }
    thread.last = {event.time, names_.stackOf(frames), kind};
    thread.lastFrames = std::move(frames);
    now_ = std::max(now_, event.time);
}

void Samples::noteRunStart(std::uint64_t tid, Nanos time) {
    if (welcome_.hidesWaitSamples) threads_[tid].taken.push({.time = time, .kind = Taken::Kind::RunStart});
}

void Samples::write(TraceBuilder& builder, Writer& writer, const Taken& taken) {
    const Nanos period = welcome_.program.samplingPeriod;
    if (taken.kind != Taken::Kind::Running) writer.lastWait = taken.time;
    if (taken.kind == Taken::Kind::RunStart) return;
    if (taken.time == writer.lastWait) return writer.waits.push({taken.time, taken.stack, 1});
    writer.running.push({taken.time, taken.stack, period});
    // With no period, the builder works one out and makes the zones.
    if (period > 0) writer.zones.add(builder, sites_, taken.time, taken.stack, period);
    if (names_.isAwaited(taken.stack)) writer.unknown.insert(taken.stack);
}

std::size_t Samples::settle(std::span<const StackId> filledIn) {
    // The first lookup of a symbol may take many seconds, and one that was declined never ends.
    constexpr Nanos kStackWait = 30'000'000'000;
    const auto mayGo = [&](const Taken& taken) {
        return taken.time < now_ - (names_.isAwaited(taken.stack) ? kStackWait : kSystemWait);
    };
    for (const StackId stack : filledIn) sites_.forget(stack);
    std::size_t work = 0;
    for (auto& [tid, thread] : threads_.entries) {
        const Writer* const written = thread.taken.writer();
        if (written != nullptr && !written->unknown.empty() &&
            std::ranges::any_of(filledIn, [&](StackId stack) { return written->unknown.contains(stack); }))
            thread.taken.startAgain();
        work += thread.taken.settle(mayGo);
        if (thread.last)
            work += thread.taken.catchUp(builder_.blocks(), makeWriter,
                                         [&](Writer& writer, const Taken& taken) { write(builder_, writer, taken); });
    }
    return work;
}

void Samples::addTo(Snapshot& snapshot) {
    TraceBuilder& builder = snapshot.builder;
    for (const auto& [tid, thread] : threads_.entries) {
        if (!thread.last) continue;
        Writer all = thread.taken.snapshot(builder.blocks(), {*thread.last}, makeWriter,
                                           [&](Writer& writer, const Taken& taken) { write(builder, writer, taken); });
        const TrackId track = snapshot.knownThread(tid);
        const auto add = [&](const SampleSet& set, Table<Sample>& samples) {
            if (!samples.empty())
                snapshot.trace.tracks[raw(track)].listFor(builder.sampleSet(set)).samples = std::move(samples);
        };
        const bool hasZones = !all.running.empty() && welcome_.program.samplingPeriod > 0;
        add(SampleSet::running(), all.running);
        add(SampleSet::waits(), all.waits);
        if (hasZones) all.zones.finish(builder, track);
    }
}

}  // namespace zs::tracy::wire
