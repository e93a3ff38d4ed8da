#pragma once

#include "core/base/color.h"
#include "core/base/time.h"
#include "core/model/ids.h"

namespace zs {

inline constexpr Nanos kUnknownTime = -1;

enum class SiteKind : std::uint8_t {
    Cpu,
    Gpu,
    Label,  ///< A name given to single instances, whatever their sites. It is indexed so that search finds it.
    Section,
    Sampled,
    SampledKernel,
    Summary,  ///< A sum that the program wrote as a zone, such as clang's `Total Frontend`.
};

/// What zones are grouped by: a name and, where the format has one, a place in the source.
struct Site {
    StringId name{};
    StringId function{};
    StringId file{};
    std::uint32_t line = 0;
    Color color;
    SiteKind kind = SiteKind::Cpu;

    /// Its zones are inferred from stack samples.
    [[nodiscard]] bool isSampled() const { return kind == SiteKind::Sampled || kind == SiteKind::SampledKernel; }

    static void describe(auto&& column) {
        column("name", &Site::name);
        column("function", &Site::function);
        column("file", &Site::file);
        column("line", &Site::line);
        column("color", &Site::color);
        column("kind", &Site::kind, upTo(SiteKind::Summary));
    }
};

/// What few zones have, kept aside so that the others do not pay for it.
struct ZoneNote {
    SiteId label{};  ///< A name for this one instance.
    StringId text{};
    Color color;
    StackId stack{};
    TrackId thread = TrackId::None;  ///< The thread that began a zone that is not on a thread's track.
    TimeRange issued;  ///< When that thread recorded the commands of a GPU zone.

    static void describe(auto&& column) {
        column("label", &ZoneNote::label);
        column("text", &ZoneNote::text);
        column("color", &ZoneNote::color);
        column("stack", &ZoneNote::stack);
        column("thread", &ZoneNote::thread, kOrNone);
        column("issued", &ZoneNote::issued);
    }
};

/// What a reader knows of a zone, apart from its times.
struct ZoneFacts {
    SiteId site{};
    StringId category{};
    NoteId note{};
    ArgsId args{};
    bool operator==(const ZoneFacts&) const = default;
};

/// One zone, unpacked.
struct Zone {
    Nanos start = 0;
    Nanos duration = 0;  ///< An unfinished zone lasts to the end of the trace.
    Nanos childTime = 0;  ///< The durations of its finished direct children.
    Nanos cpuTime = kUnknownTime;  ///< Only where the file states it; see runningTime().
    ZoneFacts facts;
    ZoneIndex firstChild = 0;  ///< In the next lane. The children end where those of the next zone start.
    bool unfinished = false;

    [[nodiscard]] Nanos end() const { return start + duration; }
    [[nodiscard]] TimeRange range() const { return {start, end()}; }
    [[nodiscard]] Nanos selfTime() const { return duration - childTime; }
    bool operator==(const Zone&) const = default;
};

}  // namespace zs
