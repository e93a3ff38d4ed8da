#pragma once

#include <set>

#include "core/builder/sampled_zones.h"
#include "core/formats/tracy/wire/in_order.h"
#include "core/formats/tracy/wire/threads.h"

namespace zs::tracy::wire {

/// Stack samples, and the zones that they make.
class Samples {
public:
    Samples(const Welcome& welcome, TraceBuilder& builder, Names& names, Threads& threads)
        : welcome_(welcome), builder_(builder), names_(names), program_(threads) {}

    void take(const Event& event);
    /// Where the samples of context switches look like any other, their times tell them apart.
    void noteRunStart(std::uint64_t tid, Nanos time);
    /// `filledIn` are the stacks that have been described since the last time.
    std::size_t settle(std::span<const StackId> filledIn);
    void addTo(Snapshot& snapshot);

private:
    struct Taken {
        enum class Kind : std::uint8_t { RunStart, Wait, Running };

        Nanos time = 0;
        StackId stack{};
        Kind kind = Kind::Running;

        [[nodiscard]] std::pair<Nanos, Kind> order() const { return {time, kind}; }
        static void describe(auto&& column) {
            column("ts", &Taken::time);
            column("stack", &Taken::stack);
            column("kind", &Taken::kind);
        }
    };
    struct Writer {
        explicit Writer(BlockStore& store) : zones(store) {}
        Writer(const Writer& other, BlockStore& store)
            : running(other.running.forked()),
              waits(other.waits.forked()),
              zones(other.zones, store),
              lastWait(other.lastWait) {}

        Table<Sample> running;
        Table<Sample> waits;
        SampledZones zones;
        Nanos lastWait = 0;
        std::set<StackId> unknown;  ///< Stacks that its zones have as one unknown frame.
    };
    struct Thread {
        Replayed<Taken, &Taken::order, Writer> taken;
        std::optional<Taken> last;  ///< It may be the first of two halves.
        std::vector<std::uint64_t> lastFrames;
    };

    static Writer makeWriter(BlockStore& store) { return Writer(store); }
    void write(TraceBuilder& builder, Writer& writer, const Taken& taken);

    const Welcome& welcome_;
    TraceBuilder& builder_;
    Names& names_;
    Threads& program_;
    InOrder<Thread> threads_;
    SampledSites sites_;
    Nanos now_ = 0;
};

}  // namespace zs::tracy::wire
