#pragma once

#include <array>

#include "core/io/big_vector.h"
#include "core/model/trace.h"

namespace zs::tracy::writer {

/// Tracy's samples all weigh the same. So a heavy one is repeated, and light ones share one.
class EvenSamples {
public:
    explicit EvenSamples(const Trace& trace);

    /// How long each stands for; 0 if none is of time.
    [[nodiscard]] Nanos period() const { return steps_[raw(SampleUnit::Nanoseconds)]; }
    /// Those of a thread as it ran, in time order.
    [[nodiscard]] BigVector<Sample> of(const Track& thread) const;

    bool roundsWeights = false;
    bool losesUnit = false;

private:
    const Trace& trace_;
    std::array<std::int64_t, kSampleUnitNames.size()> steps_{};  // the weight of each, by unit
};

}  // namespace zs::tracy::writer
