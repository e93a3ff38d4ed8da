#pragma once

#include "core/formats/tracy/wire/in_order.h"
#include "core/formats/tracy/wire/threads.h"

namespace zs::tracy::wire {

class Locks {
public:
    Locks(TraceBuilder& builder, Names& names, Threads& threads)
        : builder_(builder), names_(names), threads_(threads) {}

    void inherit(const Locks& older, Heritage& heritage);
    void take(const Event& event);
    std::size_t settle(Nanos horizon);
    void addTo(Snapshot& snapshot) const;

private:
    struct History {
        LockRecord record;
        bool isAnnounced = false;  ///< An old client may do so after the first events.
        bool isDestroyed = false;
        std::vector<std::uint64_t> tids;
        std::uint64_t holder = 0;
        std::optional<LockReplay> replay;
        /// Where the events come thread by thread. `replay` then stays as it began.
        Replayed<LockEvent, &LockEvent::time, LockReplay> unsorted;
    };

    History& historyOf(std::uint64_t id);
    /// With all its events so far.
    [[nodiscard]] LockReplay replayOf(const History& lock, BlockStore& store) const;

    TraceBuilder& builder_;
    Names& names_;
    Threads& threads_;
    InOrder<History> locks_;
};

}  // namespace zs::tracy::wire
