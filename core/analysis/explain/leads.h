#pragma once

#include <variant>

#include "core/analysis/explain/waits.h"

// What is behind a wait: who held the lock, ended the sleep or had the core, as far as the trace says.
namespace zs {

struct LockEvidence {
    StringId name{};  ///< Empty if the trace does not name it.
    std::optional<TrackId> holder;  ///< The thread that held it for most of the wait.
    bool isHeldOutsidePart = false;  ///< Mostly by a thread that the saved part left out.
};
struct SleepEvidence {
    StringId blockedIn{};
    StringId reason{};
    std::optional<SystemThreadId> waker;  ///< None for a timer or an interrupt; nothing if it is not known.
    bool isForDisk = false;
};
struct CoreEvidence {
    struct Rival {
        SystemThreadId thread{};  ///< Of another process, the one of its threads that had most.
        Nanos time = 0;  ///< Of the whole process, if it is another.
    };
    std::vector<Rival> rivals;  ///< Those that had the core meanwhile, most first. It was idle for the rest.
    Nanos waited = 0;
};
using WaitEvidence = std::variant<std::monostate, LockEvidence, SleepEvidence, CoreEvidence>;

/// For waits of one kind. Those for a core are summed up, and of the others it takes the longest.
WaitEvidence evidenceFor(const Trace& trace, std::span<const WaitSpan> waits);

/// The work of other tracks that a wait was for, in order. The first may begin before the wait, but not before
/// `earliest`.
std::vector<Stint> workBehind(const Trace& trace, const WaitSpan& wait, Nanos earliest);

}  // namespace zs
