// The parts that hold locks, plots and allocations.
#include <cmath>

#include "core/formats/tracy/sections.h"

namespace zs::tracy {
namespace {

void readLock(Capture& capture) {
    constexpr std::size_t kMostThreads = 64;
    Body& body = capture.body;
    body.u32();
    const StringId name = capture.readPooledString();
    const SiteId site = capture.cpuSite(body.read<std::int16_t>());
    const bool shared = body.u8() != 0;
    const bool valid = body.u8() != 0;
    Nanos reference = body.time();
    body.u64();  // when it was destroyed
    std::vector<std::uint64_t> tids;
    body.list([&] {
        if (tids.size() == kMostThreads) Body::damaged("a lock has too many threads");
        tids.push_back(body.u64());
    });

    LockReplay replay(capture.builder.blocks(), tids.size());
    body.list([&] {
        const Nanos time = body.delta(reference);
        body.u16();  // the place that marked the lock
        const std::uint8_t user = body.u8();
        const auto action = static_cast<LockAction>(body.u8());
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
    const std::uint8_t kind = body.u8();
    Counter counter = counterOf(capture, {body.u8(), body.u8() != 0, body.u8() != 0, body.u32()});
    const std::uint64_t name = body.u64();
    counter.name = kind == kSystemLoad ? capture.builder.intern(kSystemLoadName) : capture.stringAt(name);
    body.skip(24);  // minimum, maximum and sum

    const CounterId id = capture.builder.addCounter(std::move(counter));
    Nanos reference = 0;
    body.list([&] {
        const SeriesPoint point{body.delta(reference), body.read<double>()};
        if (std::isfinite(point.value)) capture.builder.addCounterPoint(id, point);
        else
            capture.trace.problems.report(problem::kBadValue, body.offset(),
                                          "a counter value that is not a finite number");
    });
}

void readPool(Capture& capture) {
    Body& body = capture.body;
    MemoryPool& pool = capture.trace.memoryPools.emplace_back(MemoryPool{.name = capture.stringAt(body.u64())});
    const std::uint64_t count = body.u64();
    body.skip(16);  // how many are live and freed
    Nanos reference = 0;
    for (std::uint64_t index = 0; index < count; ++index) {
        Allocation allocation{
            .address = body.u64(), .size = body.u64(), .stack = capture.readStack(), .freeStack = capture.readStack()};
        allocation.time = body.delta(reference);
        if (const Nanos lifetime = body.time(); lifetime >= 0) allocation.freed = allocation.time + lifetime;
        allocation.thread = capture.readLocalThread();
        allocation.freeThread = capture.readLocalThread();
        pool.allocations.push(allocation);
    }
    body.skip(32);  // the highest and lowest address, the bytes in use, and the name again
}

}  // namespace

void readLocks(Capture& capture) {
    capture.body.list([&] { readLock(capture); });
}

void readPlots(Capture& capture) {
    capture.body.list([&] { readPlot(capture); });
}

void readMemory(Capture& capture) {
    const std::uint64_t pools = capture.body.u64();
    capture.body.u64();
    for (std::uint64_t pool = 0; pool < pools; ++pool) readPool(capture);
}

}  // namespace zs::tracy
