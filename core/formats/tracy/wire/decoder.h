#pragma once

#include "core/formats/tracy/wire/frame_marks.h"
#include "core/formats/tracy/wire/gpu.h"
#include "core/formats/tracy/wire/locks.h"
#include "core/formats/tracy/wire/messages.h"
#include "core/formats/tracy/wire/plots.h"
#include "core/formats/tracy/wire/pools.h"
#include "core/formats/tracy/wire/switches.h"

namespace zs::tracy::wire {

/// Turns a connection's events into a trace, from its start or from some later moment on. Each of its parts packs what
/// has settled, and a snapshot forks that and adds the rest.
class Decoder {
public:
    Decoder(const Protocol& protocol, const Welcome& welcome) : Decoder(protocol, welcome, std::nullopt) {}
    /// One that goes on from here, with what is still open and all the names, and nothing that is over. Not while
    /// threads.awaitsStacks().
    [[nodiscard]] std::unique_ptr<Decoder> successor() const;

    /// One unpacked frame of events. Throws Error.
    void take(std::string_view frame, std::uint64_t offset, bool ignoresEvents);
    Trace build(bool isFinal);

    /// The latest time of the program's own clock.
    [[nodiscard]] Nanos now() const { return now_; }
    /// From when on it has everything.
    [[nodiscard]] Nanos since() const { return since_.value_or(startOf(welcome_)); }

    struct Parameter {
        std::uint64_t name = 0;
        std::uint8_t kind = 0;
        std::int32_t value = 0;
    };

    TraceBuilder builder;
    Names names;
    Lookout lookout;
    Threads threads;
    std::map<std::uint32_t, Parameter> parameters;
    bool hasTerminated = false;

private:
    Decoder(const Protocol& protocol, const Welcome& welcome, std::optional<Nanos> since);

    static Nanos startOf(const Welcome& welcome);
    void takeOther(const Event& event);
    void settle(bool isFinal);

    const Protocol& protocol_;
    const Welcome& welcome_;
    std::optional<Nanos> since_;
    std::uint32_t generation_ = 0;
    std::vector<EventLayout> events_;
    Messages messages_{names, threads, lookout};
    Samples samples_{welcome_, builder, names, threads};
    Switches switches_{welcome_, builder, names, threads, samples_};
    Gpu gpu_{welcome_, builder, names, threads};
    Locks locks_{builder, names, threads};
    Pools pools_{welcome_, names, threads, since()};
    Plots plots_{builder, names, threads};
    FrameMarks frames_{welcome_, builder, names, threads, lookout};
    GrowingNameIndex index_;
    std::array<std::uint64_t, raw(Clock::Scheduling) + 1> references_{};
    Nanos now_;
    Nanos lastGpuTime_ = 0;
    std::size_t debt_ = 0;
    std::vector<std::string> appInfo_;
    std::uint64_t hardwareSamples_ = 0;
};

}  // namespace zs::tracy::wire
