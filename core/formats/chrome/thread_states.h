#pragma once

#include "core/builder/trace_builder.h"

namespace zs::chrome {

/// Perfetto's addition to the format: `T` events of the category `thread_state`.
class ThreadStates {
public:
    struct State {
        TimeRange time;
        std::uint64_t offset = 0;
        std::int64_t pid = 0;
        std::int64_t tid = 0;
        StringId state{};
        StringId blockedIn{};
        std::optional<std::int64_t> cpu;
        std::optional<std::int64_t> waitsForIo;
    };

    explicit ThreadStates(TraceBuilder& builder) : builder_(builder) {}

    void add(const State& state);
    /// Makes them the trace's scheduling.
    void finish(const std::stop_token& stop);

private:
    TraceBuilder& builder_;
    BigVector<State> states_;
};

}  // namespace zs::chrome
