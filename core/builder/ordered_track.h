#pragma once

#include "core/builder/trace_builder.h"

namespace zs {

/// Takes one track's zones already nested, depth first, and packs them as they come. If their times ever run
/// backwards, all of them go through staging instead, so that none is dropped or cut.
class OrderedTrack {
public:
    /// Unfinished zones last until `traceEnd`.
    OrderedTrack(TraceBuilder& builder, TrackId track, Nanos traceEnd)
        : builder_(builder), track_(track), traceEnd_(traceEnd), writer_(builder.blocks(), track) {}

    void begin(Nanos time, const ZoneFacts& facts) {
        if (time < now_ && !staging_) spill();
        now_ = time;
        if (staging_) open_.push_back({.start = time, .facts = facts});
        else writer_.open(time, facts);
    }

    /// Ends the innermost open zone.
    void end(Nanos time) { close(time, false); }
    /// The same for one that never ended. `offset` is its place in the file.
    void abandon(std::uint64_t offset);
    /// Abandons what is still open, and hands the zones to the builder.
    void finish(std::uint64_t offset);

private:
    void close(Nanos time, bool unfinished) {
        if (time < now_ && !staging_) spill();
        now_ = time;
        Zone& zone = staging_ ? open_.back() : writer_.innermost();
        zone.duration = time - zone.start;
        zone.unfinished = unfinished;
        if (!staging_) return writer_.close();
        stage(zone);
        open_.pop_back();
    }
    void spill();
    void stage(const Zone& zone);

    TraceBuilder& builder_;
    TrackId track_;
    Nanos traceEnd_;
    StackWriter writer_;
    Nanos now_ = -kTimeLimit;
    bool staging_ = false;
    std::vector<Zone> open_;  // while staging
};

}  // namespace zs
