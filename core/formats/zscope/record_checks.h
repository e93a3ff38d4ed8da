#pragma once

#include <cmath>

#include "core/model/trace.h"

// What makes one record of a file valid.
namespace zs::zscope {

inline bool isTime(Nanos time) { return kAllTime.contains(time); }
inline bool isRange(TimeRange range) { return isTime(range.start) && isTime(range.end) && range.start <= range.end; }
inline bool isLength(Nanos length) { return length >= 0 && length <= 2 * kTimeLimit; }

/// For a bool, or the flag after an optional's value, whose byte may be anything in a file.
inline bool isFlag(const void* place, std::size_t offset = 0) {
    return static_cast<const std::uint8_t*>(place)[offset] <= 1;
}
template <class T>
bool isOptional(const std::optional<T>& value) {
    return isFlag(&value, sizeof(T));
}
inline bool isOptionalLength(const std::optional<Nanos>& value) { return isOptional(value) && value.value_or(0) >= 0; }

/// How many of each thing there are. It outlives the Trace's first place in memory.
struct Counts {
    explicit Counts(const Trace& trace)
        : strings(trace.strings.size()),
          sites(trace.sites.size()),
          notes(trace.notes.size()),
          stacks(trace.stacks.size()),
          tracks(trace.tracks.size()),
          processes(trace.processes.size()),
          systemThreads(trace.systemThreads.size()),
          messages(trace.messages.size()),
          origins(trace.callChains.origins.size()),
          bounds(trace.bounds) {
        for (const Lane& lane : trace.lanes) zones += lanes.emplace_back(lane.size());
        for (const Cpu& cpu : trace.cpus) cpus.push_back(cpu.slices.size());
    }

    [[nodiscard]] bool has(StringId id) const { return raw(id) < strings; }
    [[nodiscard]] bool has(SiteId id) const { return raw(id) < sites; }
    [[nodiscard]] bool has(StackId id) const { return raw(id) < stacks; }
    [[nodiscard]] bool has(TrackId id) const { return raw(id) < tracks; }
    [[nodiscard]] bool has(ProcessId id) const { return raw(id) < processes; }
    [[nodiscard]] bool has(ZoneId id) const { return raw(id.lane) < lanes.size() && id.index < lanes[raw(id.lane)]; }
    [[nodiscard]] bool has(FlowEnd end) const { return end.isInstant() ? end.instant() < messages : has(end.zone()); }
    [[nodiscard]] bool hasAll(auto... ids) const { return (has(ids) && ...); }
    [[nodiscard]] bool hasOrNone(TrackId id) const { return id == TrackId::None || has(id); }

    std::size_t strings, sites, notes, stacks, tracks, processes, systemThreads, messages, origins;
    TimeRange bounds;
    std::uint64_t zones = 0;
    std::vector<ZoneIndex> lanes;
    std::vector<ZoneIndex> cpus;
};

// Each record, by its place among all those of its array.
template <class T>
using Records = std::span<const T>;

inline bool isValid(const Counts& counts, Records<Site> all, std::size_t index) {
    const Site& site = all[index];
    return counts.hasAll(site.name, site.function, site.file) && site.kind <= SiteKind::Summary;
}

inline bool isValid(const Counts& counts, Records<ZoneNote> all, std::size_t index) {
    const ZoneNote& note = all[index];
    return counts.hasAll(note.label, note.text, note.stack) && counts.hasOrNone(note.thread) &&
           isTime(note.issued.start) && isTime(note.issued.end);
}

inline bool isValid(const Counts& counts, Records<StackFrame> all, std::size_t index) {
    const StackFrame& frame = all[index];
    // Any ring of callers has a step to a later frame.
    std::size_t at = index > 0 && raw(frame.caller) >= index ? index : 0;
    for (std::size_t steps = 0; at != 0 && at < all.size() && steps < all.size(); ++steps) at = raw(all[at].caller);
    return at == 0 && counts.hasAll(frame.function, frame.file, frame.image, frame.caller) && isFlag(&frame.inKernel);
}

inline bool isValid(const Counts& counts, Records<Message> all, std::size_t index) {
    const Message& message = all[index];
    return counts.bounds.contains(message.time) && (index == 0 || all[index - 1].time <= message.time) &&
           counts.hasAll(message.thread, message.text, message.stack, message.category) &&
           message.kind <= MessageKind::AndroidLog && message.severity <= Severity::Fatal &&
           isFlag(&message.fromProfiler);
}

inline bool isValid(const Counts& counts, Records<MessageIndex> all, std::size_t index) {
    return all[index] < counts.messages && (index == 0 || all[index - 1] < all[index]);
}

inline bool isValid(const Counts& counts, Records<StringId> all, std::size_t index) { return counts.has(all[index]); }

inline bool isValid(const Counts& counts, Records<Flow> all, std::size_t index) {
    const Flow& flow = all[index];
    return counts.hasAll(flow.from, flow.to, flow.label) && isTime(flow.fromTime) && isTime(flow.toTime) &&
           isFlag(&flow.isLink);
}

inline bool isValid(const Counts& /*counts*/, Records<SeriesPoint> all, std::size_t index) {
    return isTime(all[index].time) && std::isfinite(all[index].value) &&
           (index == 0 || all[index - 1].time <= all[index].time);
}

inline bool isValid(const Counts& /*counts*/, Records<ValueRange> all, std::size_t index) {
    return std::isfinite(all[index].min) && std::isfinite(all[index].max) && all[index].min <= all[index].max;
}

inline bool isValid(const Counts& counts, Records<Sample> all, std::size_t index) {
    return isTime(all[index].time) && counts.has(all[index].stack) &&
           (index == 0 || all[index - 1].time <= all[index].time);
}

inline bool isValid(const Counts& counts, Records<Run> all, std::size_t index) {
    const Run& run = all[index];
    return isRange(run.time) && isRange({run.ready, run.time.start}) && run.ranBefore >= 0 &&
           run.ranBefore <= run.time.start + kTimeLimit && (index == 0 || all[index - 1].time.end <= run.ready) &&
           (run.waker == SystemThreadId::None || raw(run.waker) < counts.systemThreads) && counts.hasOrNone(run.host) &&
           counts.hasAll(run.endReason, run.endState, run.blockedIn) && isOptional(run.priority) &&
           isOptional(run.waitedForIo) && isFlag(&run.waitedForIo) && run.seen <= Run::Seen::OnlyWake &&
           isFlag(&run.readyByWakeup) && isFlag(&run.wokenFromIdle) && isFlag(&run.waitIsCut);
}

/// A thread's slices, with a core's number in the place of a lane.
inline bool isValid(const Counts& counts, Records<ZoneId> all, std::size_t index) {
    return raw(all[index].lane) < counts.cpus.size() && all[index].index < counts.cpus[raw(all[index].lane)];
}

inline bool isValid(const Counts& /*counts*/, Records<Lock::Acquisition> all, std::size_t index) {
    return isRange({all[index].asked, all[index].obtained}) && isRange({all[index].obtained, all[index].released});
}

inline bool isValid(const Counts& counts, Records<Allocation> all, std::size_t index) {
    const Allocation& one = all[index];
    return isTime(one.time) && (one.freed == Allocation::kNeverFreed || isRange({one.time, one.freed})) &&
           counts.hasAll(one.stack, one.freeStack) && counts.hasOrNone(one.thread) && counts.hasOrNone(one.freeThread);
}

inline bool isValid(const Counts& counts, Records<CallChain> all, std::size_t index) {
    const CallChain& chain = all[index];
    const bool isPlaced = chain.depth == 0 ? chain.parent == CallChain::kNoParent
                                           : chain.parent < index && all[chain.parent].depth + 1 == chain.depth &&
                                                 chain.depth <= all[index - 1].depth + 1;
    return isPlaced && counts.hasAll(chain.site, chain.thread) && chain.childTime >= 0 &&
           std::uint64_t{chain.firstOrigin} + chain.originCount <= counts.origins && isOptionalLength(chain.total) &&
           isOptionalLength(chain.min) && isOptionalLength(chain.max) && isOptionalLength(chain.firstStart) &&
           isOptionalLength(chain.lastStart);
}

inline bool isValid(const Counts& counts, Records<SiteTotals> all, std::size_t index) {
    return all[index].count <= counts.zones && all[index].unfinished <= counts.zones && all[index].total >= 0 &&
           isLength(all[index].max);
}

inline bool isValid(const Counts& counts, Records<BlockRun> all, std::size_t index) {
    const BlockRun& run = all[index];
    return raw(run.lane) < counts.lanes.size() && run.count > 0 &&
           (std::uint64_t{run.first} + run.count - 1) * kBlockZones < counts.lanes[raw(run.lane)];
}

inline bool isValid(const Counts& counts, Records<SiteStatistics> all, std::size_t index) {
    const SiteStatistics& row = all[index];
    return counts.has(row.site) && isOptionalLength(row.running) && isOptionalLength(row.deviation) &&
           std::min({row.sum, row.self, row.mean, row.median, row.min, row.max, row.p99}) >= kUnknownTime;
}

inline bool isValid(const Counts& counts, Records<ValueCount> all, std::size_t index) {
    return isLength(all[index].value) && all[index].count > 0 && all[index].count <= counts.zones &&
           (index == 0 || all[index - 1].value < all[index].value);
}

}  // namespace zs::zscope
