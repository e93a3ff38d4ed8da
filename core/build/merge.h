#pragma once

#include <stop_token>

#include "core/build/trace_builder.h"

namespace zs {

/// Puts several traces on one timeline. Their processes, cores and frames stay apart, whatever their ids.
class TraceMerger {
public:
    /// Copies `part` with `shift` added to its times. `label` goes after the names of its processes.
    void add(const Trace& part, Nanos shift, const std::string& label, const std::stop_token& stop);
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

}  // namespace zs
