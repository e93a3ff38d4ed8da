// The parts that hold locks, plots and allocations.
#include <cmath>

#include "core/formats/tracy/sections.h"

namespace zs::tracy {
namespace {

void readLock(Capture& capture) {
    constexpr std::size_t kMostThreads = 64;
    Body& body = capture.body;
    const Layout& layout = capture.layout;
    body.u32();
    const StringId name = layout.lockName ? capture.readPooledString() : StringId::Empty;
    const SiteId site = capture.cpuSite(capture.readSiteId());
    const bool shared = body.u8() != 0;
    const bool valid = body.u8() != 0 || !layout.lockValidity;
    Nanos reference = layout.lockLifetime ? body.read<Nanos>() : 0;
    if (layout.lockLifetime) body.u64();  // when it was destroyed
    std::vector<std::uint64_t> tids;
    body.list([&] {
        if (tids.size() == kMostThreads) Body::damaged("a lock has too many threads");
        tids.push_back(body.u64());
    });

    LockReplay replay(capture.builder.blocks(), tids.size());
    body.list([&] {
        const Nanos time = capture.readTime(reference);
        capture.readSiteId();  // the place that marked the lock
        const std::uint8_t user = body.u8();
        if (layout.wholeLockEvents) body.u8();  // these have what Tracy works out, too
        const auto action = static_cast<LockAction>(body.u8());
        if (layout.wholeLockEvents) body.skip(shared ? 25 : 9);
        if (user >= tids.size() || action > LockAction::ReleaseShared) Body::damaged("an event is impossible");
        replay.apply(time, user, action);
    });
    if (!valid)
        return capture.trace.problems.report(problem::kBadValue, body.offset(), "a lock that was never announced");
    addLock(capture, replay, {name, site, shared}, std::move(tids));
}

void readPlot(Capture& capture) {
    constexpr std::uint8_t kSystemLoad = 2;
    Body& body = capture.body;
    const Layout& layout = capture.layout;
    const std::uint8_t kind = layout.plotKind ? body.u8() : 0;
    PlotStyle style{.format = kind == kSystemLoad ? raw(CounterUnit::Percent) : raw(CounterUnit::Number)};
    if (layout.plotFormat) style.format = body.u8();
    if (layout.plotStyle) style = {style.format, body.u8() != 0, body.u8() != 0, body.u32()};
    Counter counter = counterOf(capture, style);
    if (layout.plotColorIsBgr && style.rgb != 0) counter.color = Capture::colorOf(style.rgb);
    const std::uint64_t name = body.u64();
    counter.name = kind == kSystemLoad ? capture.builder.intern(kSystemLoadName) : capture.stringAt(name);
    body.skip(layout.plotSum ? 24 : 16);  // minimum, maximum and sum

    const CounterId id = capture.builder.addCounter(std::move(counter));
    Nanos reference = 0;
    body.list([&] {
        const SeriesPoint point{capture.readTime(reference), body.read<double>()};
        if (std::isfinite(point.value)) capture.builder.addCounterPoint(id, point);
        else
            capture.trace.problems.report(problem::kBadValue, body.offset(),
                                          "a counter value that is not a finite number");
    });
}

Allocation readAllocation(Capture& capture, Nanos& reference) {
    Body& body = capture.body;
    const Layout& layout = capture.layout;
    Allocation allocation{.address = body.u64(), .size = body.u64()};
    const auto readStacks = [&] {
        allocation.stack = capture.readStack();
        allocation.freeStack = capture.readStack();
    };
    if (layout.freeAfterStacks) readStacks();
    allocation.time = capture.readTime(reference);
    if (const auto freed = body.read<Nanos>(); freed >= 0)
        allocation.freed = layout.timeDeltas ? allocation.time + Body::checkedTime(freed)
                                             : std::max(allocation.time, capture.timeOf(freed));
    if (layout.callStacks && !layout.freeAfterStacks) readStacks();
    allocation.thread = capture.readLocalThread();
    allocation.freeThread = capture.readLocalThread();
    return allocation;
}

void readPool(Capture& capture) {
    Body& body = capture.body;
    const Layout& layout = capture.layout;
    const StringId name = capture.stringAt(layout.memoryPools ? body.u64() : 0);
    MemoryPool& pool = capture.trace.memoryPools.emplace_back(MemoryPool{.name = name});
    const std::uint64_t count = body.u64();
    if (layout.sizeHints) body.skip(16);  // how many are live and freed
    Nanos reference = 0;
    for (std::uint64_t index = 0; index < count; ++index) pool.allocations.push(readAllocation(capture, reference));
    body.skip(layout.memoryPools ? 32 : 24);  // the highest and lowest address, the bytes in use, and the name again
}

}  // namespace

void readLocks(Capture& capture) {
    capture.body.list([&] { readLock(capture); });
}

void readPlots(Capture& capture) {
    capture.body.list([&] { readPlot(capture); });
}

void readMemory(Capture& capture) {
    if (capture.layout.version == kUnversioned && capture.body.atEnd()) return;  // it came just after 0.2
    if (!capture.layout.memoryPools) return readPool(capture);
    const std::uint64_t pools = capture.body.u64();
    capture.body.u64();
    for (std::uint64_t pool = 0; pool < pools; ++pool) readPool(capture);
}

}  // namespace zs::tracy
