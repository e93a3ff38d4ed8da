#pragma once

#include <map>

#include "core/formats/tracy/wire/threads.h"

namespace zs::tracy::wire {

/// GPU zones. The CPU says where each begins and ends, and the GPU's times for those queries come frames later.
class Gpu {
public:
    Gpu(const Welcome& welcome, Names& names, Threads& threads) : welcome_(welcome), names_(names), threads_(threads) {}

    /// Returns the latest time that the event gives.
    Nanos take(const Event& event);
    void addTo(Snapshot& snapshot) const;

private:
    struct Queue {
        TrackId track = TrackId::None;
        Column<GpuRecord> zones;
        std::vector<std::size_t> open;
    };
    /// From a context's ticks to the CPU's time.
    struct Timer {
        double period = 1;
        bool isCalibrated = false;
        Nanos gpuAnchor = 0;
        Nanos cpuAnchor = 0;
        double slope = 1;
        std::int64_t lastTick = 0;
        std::uint64_t wrapsAt = 0;
        std::uint64_t wraps = 0;

        [[nodiscard]] Nanos scaled(std::uint64_t ticks) const;
        Nanos timeOf(std::uint64_t ticks);
    };
    struct Sync {
        std::uint64_t firstQuery = 0;
        Nanos gpu = 0;
        Nanos cpu = 0;
    };
    struct Context {
        std::uint64_t thread = 0;  ///< 0 if any thread may use it.
        std::uint8_t api = 0;
        StringId name{};
        Timer timer;
        std::map<std::uint64_t, Queue> queues;  ///< By the thread that submits, or 0.
        Map<std::uint64_t, GpuRecord*> queries;
        // Queries that have no numbers are answered in order, each by the anchors of when it was asked.
        std::uint64_t asked = 0;
        std::uint64_t answered = 0;
        std::deque<Sync> syncs;
    };

    void takeEdge(const Event& event, Context& context);
    Nanos takeTime(const Event& event, Context& context);

    const Welcome& welcome_;
    Names& names_;
    Threads& threads_;
    std::deque<Context> contexts_;
    std::array<Context*, 256> byNumber_{};
    std::uint64_t reference_ = 0;
};

}  // namespace zs::tracy::wire
