#pragma once

#include <set>
#include <stop_token>

#include "core/build/trace_builder.h"

namespace zs {

/// A part of a trace. What touches the range is kept whole, so that its times stay true.
struct Excerpt {
    TimeRange range = kAllTime;
    std::set<TrackId> hiddenTracks;
    std::set<CounterId> hiddenCounters;
    bool hidesCores = false;
    bool operator==(const Excerpt&) const = default;
};

/// Copies traces, or parts of them, onto one timeline. Their processes, cores and frames stay apart, whatever their
/// ids.
class TraceMerger {
public:
    /// Copies `part` with `shift` added to its times. `label`, if any, goes after the names of its processes.
    void add(const Trace& part, Nanos shift, const std::string& label, const std::stop_token& stop,
             const Excerpt& excerpt = {});
    Trace finish(const std::stop_token& stop);

private:
    class PartCopy;
    /// A lane's id is known only at the end, so until then its place is that among its track's lanes.
    struct PendingFlow {
        Flow flow;
        TrackId fromTrack;
        TrackId toTrack;
    };

    TraceBuilder builder_;
    std::vector<PendingFlow> flows_;
    std::int64_t parts_ = 0;
    std::uint16_t cores_ = 0;
};

/// Holds no text, stack or image that only the rest of the trace uses.
Trace excerptOf(const Trace& trace, const Excerpt& excerpt, const std::stop_token& stop = {});

}  // namespace zs
