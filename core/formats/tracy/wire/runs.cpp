#include "core/formats/tracy/wire/runs.h"

namespace zs::tracy::wire {
namespace {

RunWriter makeRunWriter(BlockStore& store) { return RunWriter(store); }

}  // namespace

std::size_t Runs::settle(TraceBuilder& builder, Nanos horizon, bool isShown, const RunWriter::RunningOn& runningOn) {
    for (; open.size() > 2 && (open.front().end != kNever || open.front().reason == RunRecord::kFiber);
         open.pop_front())
        done_.push(open.front());
    const std::size_t work = done_.settle([&](const RunRecord& run) { return run.order() < horizon; });
    if (!isShown) return work;
    return work + done_.catchUp(builder.blocks(), makeRunWriter, [&](RunWriter& writer, const RunRecord& run) {
        writer.add(builder, run, horizon, runningOn);
    });
}

void Runs::addTo(Snapshot& snapshot, TrackId track, const RunWriter::RunningOn& runningOn) const {
    const auto write = [&](RunWriter& writer, const RunRecord& run) {
        writer.add(snapshot.builder, run, snapshot.lastTime, runningOn);
    };
    snapshot.trace.tracks[raw(track)].schedule =
        done_.snapshot(snapshot.builder.blocks(), {open.begin(), open.end()}, makeRunWriter, write)
            .finish(snapshot.lastTime);
}

}  // namespace zs::tracy::wire
