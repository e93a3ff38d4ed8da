#include "core/formats/chrome/thread_states.h"

#include "core/formats/system/recording.h"

namespace zs::chrome {

void ThreadStates::add(const State& state) {
    const bool runs = builder_.trace().strings[state.state] == "Running";
    const std::int64_t cpu = state.cpu.value_or(runs ? -1 : 0);
    if (state.tid > 0 && cpu >= 0 && cpu < system::kMaxCores) return states_.push_back(state);
    builder_.trace().problems.report(problem::kBadValue, state.offset, "a thread's state with no tid or no args.cpu");
}

void ThreadStates::finish(const std::stop_token& stop) {
    using Kind = system::Event::Kind;
    if (states_.empty()) return;
    stableSort(states_, [](const State& a, const State& b) {
        return std::pair(a.tid, a.time.start) < std::pair(b.tid, b.time.start);
    });
    system::Recording recording(builder_, system::Ties::ByOffset);
    const StringId running = builder_.intern("Running");
    for (std::size_t index = 0; index < states_.size(); ++index) {
        const State& own = states_[index];
        const auto add = [&](Nanos time, Kind kind, std::int64_t value, StringId name, StringId state) {
            recording.add({time, own.offset, own.tid, static_cast<std::uint16_t>(own.cpu.value_or(0)), kind, own.tid,
                           value, name, state});
        };
        recording.identify({.time = own.time.start, .offset = own.offset, .tid = own.tid}, "", own.pid);
        add(own.time.start, Kind::State, 0, {}, own.state);
        if (own.waitsForIo || own.blockedIn != StringId::Empty)
            add(own.time.start, Kind::Blocked, own.waitsForIo.value_or(0), own.blockedIn, {});
        const State* const next = index + 1 < states_.size() ? &states_[index + 1] : nullptr;
        const bool isFollowed =
            next != nullptr && next->tid == own.tid && next->time.start <= own.time.end && next->state != running;
        if (own.state == running && !isFollowed) add(own.time.end, Kind::State, 0, {}, {});
        builder_.cover(own.time.start, own.time.end);
    }
    recording.replay(stop);
}

}  // namespace zs::chrome
