#pragma once

#include <memory>
#include <span>
#include <stop_token>

#include "core/analysis/families.h"

namespace zs {

/// A time in which a track could not go on until another had done something.
struct KnownWait {
    TrackId track{};
    TimeRange time;
    TrackId source{};
    Nanos since = 0;  ///< When the source began that work, which may be before the wait.
    bool isLock = false;
};

/// The first zone set off the second.
struct Link {
    ZoneId from;
    ZoneId to;
};

struct GpuWork {
    enum class Role : std::uint8_t { Compute, Communication, Copy };

    ZoneId zone;
    TimeRange time;
    Role role = Role::Compute;
    ProcessId host{};  ///< The process that drives its device.
    std::optional<ZoneId> launch;
    Nanos launched = 0;  ///< Its own start, if the launch is not known.
};

/// A zone that only spans the start of an app, whose work is on that app's thread.
struct Startup {
    ZoneId zone;
    TrackId thread{};
    std::string app;
};

/// One node's work on one item of a pipeline.
struct Stage {
    ArgValue item;
    ZoneId zone;
    TimeRange time;
    std::optional<Nanos> ready;  ///< When the stage before it ended.
};

struct BuildStep {
    enum class Kind : std::uint8_t { Header, Template, Function };

    Kind kind = Kind::Header;
    StringId subject{};
    ZoneId zone;
};

/// What a trace's zones mean, by the habits of the programs that write them. Analyses go by this, and know no producer.
struct Conventions {
    Families families;  ///< Of a trace that still grows, only these are found.
    std::vector<std::shared_ptr<const FrameSet>> frames;  ///< The most telling first.
    std::vector<KnownWait> waits;  ///< By track and then time. Those of a track do not overlap.
    std::vector<Link> links;  ///< By target.
    std::vector<Link> linksByOrigin;
    std::vector<GpuWork> gpuWork;  ///< By start.
    std::vector<ZoneId> oneOffs;  ///< They share a name with zones that do another job, so are no outliers. In order.
    std::vector<Startup> startups;
    std::vector<Stage> stages;  ///< By item and then start.
    std::vector<BuildStep> buildSteps;

    [[nodiscard]] std::span<const KnownWait> waitsOn(TrackId track) const;
    [[nodiscard]] std::optional<ZoneId> originOf(ZoneId zone) const;
    /// The links that lead to a zone, and all that lead on from where those began; at most about `limit`.
    [[nodiscard]] std::vector<Link> chainOf(ZoneId zone, std::size_t limit) const;
};

Conventions findConventions(const Trace& trace, const std::stop_token& stop = {});

/// The trace's own sets, which it must outlive, and then those of its conventions.
std::vector<std::shared_ptr<const FrameSet>> allFrameSets(const Trace& trace, const Conventions& conventions);

}  // namespace zs
