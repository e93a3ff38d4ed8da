#pragma once

#include <stop_token>

#include "core/builder/part.h"
#include "core/builder/trace_builder.h"

namespace zs {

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
    /// The ids of lanes and messages are known only at the end, so until then their places are those on their tracks.
    struct PendingFlow {
        Flow flow;
        TrackId fromTrack;
        TrackId toTrack;
    };

    TraceBuilder builder_;
    BigVector<PendingFlow> flows_;
    std::int64_t parts_ = 0;
    std::uint16_t cores_ = 0;
};

/// It says of what it holds what the whole trace says, and holds nothing that only the rest of the trace uses.
Trace excerptOf(const Trace& trace, const Excerpt& excerpt, const std::stop_token& stop = {});

}  // namespace zs
