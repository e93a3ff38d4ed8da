#pragma once

#include <absl/container/flat_hash_set.h>

#include <map>

#include "core/formats/perfetto/context.h"

namespace zs::perfetto {

/// Reads when Android's compositor expected each frame, when it came, and whose fault a late one was.
class FrameTimeline {
public:
    explicit FrameTimeline(Context& context) : context_(context) {}

    void read(std::string_view event);
    /// After the replay.
    void finish();

private:
    struct Open {
        StagedEvent zone;
        TrackId track = TrackId::None;  ///< None for a repeat of a frame that is already there.
    };

    void readStart(std::string_view start, bool isActual, bool isSurface, Nanos time);
    void end(std::int64_t cookie, Nanos time, std::uint64_t offset);
    void leaveUnfinished(Open frame);

    Context& context_;
    std::map<std::int64_t, Open> open_;  // by cookie
    absl::flat_hash_map<std::pair<ProcessId, bool>, TrackId> tracks_;
    absl::flat_hash_set<std::pair<ProcessId, std::int64_t>> expected_;
    // The actual frames, with the token of the frame that the display showed.
    std::vector<std::pair<std::int64_t, FlowPoint>> surfaceFrames_;
    absl::flat_hash_map<std::int64_t, FlowPoint> displayFrames_;
};

}  // namespace zs::perfetto
