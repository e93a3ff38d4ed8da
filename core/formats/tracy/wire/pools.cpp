#include "core/formats/tracy/wire/pools.h"

#include "core/builder/derived.h"
#include "core/formats/tracy/wire/heritage.h"

namespace zs::tracy::wire {
namespace {

/// A store for Reordered that takes changes, and holds their running sum.
struct RunningSum {
    [[nodiscard]] std::size_t size() const { return series.size(); }
    [[nodiscard]] double before(std::size_t index) const { return index == 0 ? 0 : series[index - 1].value; }
    SeriesPoint operator[](std::size_t index) const {
        return {series[index].time, series[index].value - before(index)};
    }
    void push(SeriesPoint change) const { series.append({change.time, before(size()) + change.value}); }
    void truncate(std::size_t count) const { series.truncate(count); }

    Series& series;
};

}  // namespace

void Pools::change(Pool& pool, Nanos time, double bytes) const {
    if (pool.usage.empty()) pool.usage.append({std::min(start_, time), 0});
    time = std::max(time, pool.usage[0].time);
    // They come through one queue, so nearly all are in order.
    if (pool.changes.waiting().empty() && pool.usage[pool.usage.size() - 1].time <= time)
        RunningSum{pool.usage}.push({time, bytes});
    else pool.changes.push({time, bytes});
}

void Pools::allocate(Pool& pool, const Allocation& block) {
    pool.alive[block.address] = {pool.allocations.push(block), block.size, block.time};
}

void Pools::release(Pool& pool, const Alive& block, const Free& free) const {
    const Nanos time = std::max(free.time, block.time);
    pool.allocations.close(block.row, {time, free.stack, free.thread});
    change(pool, time, -static_cast<double>(block.size));
}

bool Pools::release(Pool& pool, std::uint64_t address, Nanos time, std::uint64_t tid, StackId stack) {
    const auto block = pool.alive.extract(address);
    if (block) release(pool, block.mapped(), {time, stack, threads_.trackOf(tid)});
    return !block.empty();
}

void Pools::take(const Event& event) {
    if (event.kind() == Kind::PoolName) {
        nextPool_ = event[Field::Name];
        return;
    }
    const std::uint64_t name =
        (event.layout->takes & TakesPool) != 0 ? std::exchange(nextPool_, 0) : event[Field::Name];
    if (event.kind() == Kind::Allocate) names_.questions.ask(Query::String, name);
    threads_.takeStack(event, [this, &pool = pools_[name], kind = event.kind(), time = event.time,
                               tid = event[Field::Thread], address = event[Field::Address],
                               size = event[Field::Size]](StackId stack) {
        if (kind == Kind::FreeAll) {
            for (const Alive& block : inOrderOfRow(std::exchange(pool.alive, {})))
                release(pool, block, {time, stack, threads_.trackOf(tid)});
        } else if (kind == Kind::Free) {
            if (!release(pool, address, time, tid, stack) && address != 0 && !welcome_.toleratesFrees)
                threads_.report(problem::kBadValue, "a free of memory that is not allocated");
        } else {
            if (release(pool, address, time, tid, StackId::None) && !welcome_.toleratesFrees)
                threads_.report(problem::kLostEvents, "the free of an address that was allocated again");
            allocate(pool,
                     {.time = time, .address = address, .size = size, .stack = stack, .thread = threads_.trackOf(tid)});
            change(pool, time, static_cast<double>(size));
        }
    });
}

BigVector<Pools::Alive> Pools::inOrderOfRow(const Map<std::uint64_t, Alive>& blocks) {
    BigVector<Alive> all;
    for (const auto& entry : blocks) all.push_back(entry.second);
    std::ranges::sort(all, {}, &Alive::row);
    return all;
}

std::size_t Pools::settle() {
    std::size_t work = 0;
    for (auto& [name, pool] : pools_.entries)
        work += pool.changes.settle(RunningSum{pool.usage}, [](SeriesPoint) { return true; });
    return work;
}

void Pools::addTo(Snapshot& snapshot) const {
    std::multimap<std::string_view, std::pair<StringId, const Pool*>> byName;
    for (const auto& [address, pool] : pools_.entries) {
        const std::optional<StringId> name = names_.textAt(address, snapshot.isFinal);
        if (name && !pool.allocations.empty()) byName.emplace(snapshot.trace.strings[*name], std::pair(*name, &pool));
    }
    for (const auto& entry : byName) {
        const auto& [name, pool] = entry.second;
        snapshot.trace.memoryPools.push_back(
            {name, pool->allocations.table([](Allocation& block, std::optional<Free> free) {
                 if (!free) return;
                 block.freed = free->time;
                 block.freeStack = free->stack;
                 block.freeThread = free->thread;
             })});
        Counter counter = memoryCounter(snapshot.builder, snapshot.process, name);
        counter.points = pool->usage.fork();
        snapshot.builder.cover(pool->usage[0].time, pool->usage[0].time);
        snapshot.builder.addCounter(std::move(counter));
    }
}

void Pools::inherit(const Pools& older, Heritage& heritage) {
    nextPool_ = older.nextPool_;
    for (const auto& [name, from] : older.pools_.entries) {
        if (from.alive.empty()) continue;
        Pool& pool = pools_[name];
        double bytes = 0;
        for (const Alive& alive : inOrderOfRow(from.alive)) {
            Allocation block = from.allocations[alive.row];
            block.stack = heritage(block.stack);
            block.thread = heritage(block.thread);
            allocate(pool, block);
            bytes += static_cast<double>(block.size);
        }
        pool.usage.append({start_, bytes});
    }
}

}  // namespace zs::tracy::wire
