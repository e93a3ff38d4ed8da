#pragma once

#include "core/analysis/explain/hitches.h"
#include "core/report/explanation.h"

namespace zs::test {

/// A trace with all that it takes to ask why.
struct Explained {
    explicit Explained(Trace loaded) : trace(std::move(loaded)) {}

    Explanation worstFrame() { return explainer.explain(*frames, frames->worst().value()); }
    /// The first part's title and detail.
    [[nodiscard]] std::string causeOf(const Explanation& result) const {
        return words.title(result, result.parts.at(0)) + ": " + words.detail(result.parts[0]);
    }

    const Trace trace;
    const Conventions conventions = findConventions(trace);
    const std::shared_ptr<const FrameSet> frames = mainFrames(trace, conventions);
    Explainer explainer{trace, conventions};
    const report::Wording words{trace};
};

}  // namespace zs::test
