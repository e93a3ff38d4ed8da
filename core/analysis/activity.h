#pragma once

#include <stop_token>

#include "core/model/trace.h"

namespace zs {

/// For each of some equal parts of a range, how many of the lanes given were busy on average. It reads summaries,
/// so the cost follows lanes times parts.
class Coverage {
public:
    Coverage(TimeRange range, std::size_t buckets);

    void add(const Lane& lane);
    [[nodiscard]] std::vector<float> averages() const;

private:
    void change(Nanos time, double amount);

    TimeRange range_;
    std::size_t buckets_;
    double bucketTime_;
    std::vector<double> changes_;  // differences, so that a long zone costs no more than a short one
    std::vector<Span> spans_;
};

/// The coverage of `range` by the zones of all threads, at all depths.
std::vector<float> computeActivity(const Trace& trace, TimeRange range, std::size_t buckets,
                                   const std::stop_token& stop = {});

/// How many of `tracks` were busy: on a core where that is known, and otherwise in a zone.
std::vector<float> activityOf(const Trace& trace, std::span<const TrackId> tracks, TimeRange range, std::size_t buckets,
                              const std::stop_token& stop = {});

}  // namespace zs
