#pragma once

#include "core/builder/trace_builder.h"

// The track on which a thread's runs of samples with the same frames are nested zones.
namespace zs {

/// The zone that each stack's innermost frame becomes.
class SampledSites {
public:
    struct Frame {
        SiteId site{};
        StackId caller{};
        std::uint32_t depth = 0;  ///< From 1.
    };

    /// Call it before operator[], which then also knows the stack's callers.
    void describe(TraceBuilder& builder, StackId stack);
    const Frame& operator[](StackId stack) const { return frames_[raw(stack)]; }
    /// For a stack that has changed, and is no other's caller.
    void forget(StackId stack) {
        if (raw(stack) < frames_.size()) frames_[raw(stack)] = {};
    }

private:
    BigVector<Frame> frames_;
};

class SampledZones {
public:
    explicit SampledZones(BlockStore& store) : zones_(store, TrackId::None) {}
    /// As for LaneWriter.
    SampledZones(const SampledZones& other, BlockStore& store)
        : zones_(other.zones_, store), open_(other.open_), last_(other.last_), period_(other.period_) {}

    /// They come in time order, and each stands for `period`.
    void add(TraceBuilder& builder, SampledSites& sites, Nanos time, StackId stack, Nanos period);
    /// Gives the thread its track.
    void finish(TraceBuilder& builder, TrackId thread);

private:
    struct Open {
        StackId stack;
        SiteId site;
    };

    void closeDownTo(std::size_t depth, Nanos time);

    StackWriter zones_;
    std::vector<Open> open_;
    std::vector<StackId> entered_;  // since the sample before, innermost first
    Nanos last_ = 0;
    Nanos period_ = 0;
};

/// For each thread with samples that has no such track yet: sorts them, gives a weight to those with none, and adds it.
void addSampledZones(TraceBuilder& builder, const std::stop_token& stop);

}  // namespace zs
