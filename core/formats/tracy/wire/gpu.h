#pragma once

#include <map>

#include "core/builder/nesting.h"
#include "core/formats/tracy/wire/threads.h"

namespace zs::tracy::wire {

/// GPU zones. The CPU says where each begins and ends, and the GPU's times for those queries come frames later.
class Gpu {
public:
    Gpu(const Welcome& welcome, TraceBuilder& builder, Names& names, Threads& threads)
        : welcome_(welcome), builder_(builder), names_(names), threads_(threads) {}

    void inherit(const Gpu& older, Heritage& heritage);
    /// Returns the latest time that the event gives.
    Nanos take(const Event& event);
    std::size_t settle();
    void addTo(Snapshot& snapshot) const;

private:
    struct Ran {
        TimeRange time;
        std::uint64_t number = 0;  ///< In order of issue.
        SiteId site{};
        NoteId note{};
        bool unfinished = false;

        /// Parents before their children.
        [[nodiscard]] std::tuple<Nanos, Nanos, std::uint64_t> order() const { return {time.start, -time.end, number}; }
        static void describe(auto&& column) {
            column("time", &Ran::time);
            column("number", &Ran::number);
            column("site", &Ran::site);
            column("note", &Ran::note);
        }
    };
    struct Queue {
        TrackId track = TrackId::None;
        std::map<std::uint64_t, GpuRecord> awaited;  ///< By number, until all their times have come.
        std::vector<std::uint64_t> open;
        std::uint64_t count = 0;
        Nanos now = 0;
        Replayed<Ran, &Ran::order, Nester> zones;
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
    /// What a context is, apart from its zones.
    struct ContextState {
        std::uint64_t thread = 0;  ///< 0 if any thread may use it.
        std::uint8_t api = 0;
        StringId name{};
        Timer timer;
        Map<std::uint64_t, std::pair<std::uint64_t, std::uint64_t>> queries;  ///< The queue and the number of the zone.
        // Queries that have no numbers are answered in order, each by the anchors of when it was asked.
        std::uint64_t asked = 0;
        std::uint64_t answered = 0;
        std::deque<Sync> syncs;
    };
    struct Context : ContextState {
        std::map<std::uint64_t, Queue> queues;  ///< By the thread that submits, or 0.
    };

    static std::optional<Ran> ranOf(Trace& trace, const GpuRecord& record, std::uint64_t number, Nanos lastTime);
    static void write(Nester& nester, const Ran& ran);
    void takeEdge(const Event& event, Context& context);
    Nanos takeTime(const Event& event, Context& context);

    const Welcome& welcome_;
    TraceBuilder& builder_;
    Names& names_;
    Threads& threads_;
    std::deque<Context> contexts_;
    std::array<Context*, 256> byNumber_{};
    std::uint64_t reference_ = 0;
};

}  // namespace zs::tracy::wire
