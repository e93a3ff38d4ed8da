#pragma once

#include "core/builder/strips.h"
#include "core/model/scheduling.h"

namespace zs {

/// Packs one thread's runs, which come in time order.
class ScheduleWriter {
public:
    explicit ScheduleWriter(BlockStore& store) : running_(store) {}
    /// As for LaneWriter.
    ScheduleWriter(const ScheduleWriter& other, BlockStore& store)
        : running_(other.running_, store),
          details_(other.details_.forked()),
          waiting_(other.waiting_),
          left_(other.left_) {}

    void add(const Run& run);
    /// The last that was added, which may change until the next is. Null before the first.
    [[nodiscard]] Run* last() { return waiting_.empty() ? nullptr : &waiting_.back(); }
    /// Packs them at once, which is best for whole blocks of a table. None may wait from add().
    void pack(std::span<const Run> runs);
    Schedule finish();

private:
    StripWriter running_;
    Table<Run> details_;
    std::vector<Run> waiting_;  // threads take turns, so packing each run as it came would miss the cache several times
    Nanos left_ = -kTimeLimit;
};

/// Fills in the traced program's share of each core.
void findOwnSlices(std::vector<Cpu>& cpus, const std::vector<SystemThread>& threads, BlockStore& store);
/// Gives each thread the running time, runs and migrations that the cores' slices show.
void countStays(const std::vector<Cpu>& cpus, std::vector<SystemThread>& threads);

}  // namespace zs
