#pragma once

#include <memory>
#include <vector>

#include "core/model/trace.h"
#include "ui/timeline/viewport.h"

namespace zs::ui {

/// The trace's frame sets and those that the user made from zones; which are marked, and which is chosen.
class FrameSets {
public:
    struct Entry {
        std::shared_ptr<const FrameSet> set;
        bool visible = false;
    };

    explicit FrameSets(const std::shared_ptr<const Trace>& trace);

    /// For a later snapshot of the same capture.
    void grow(const std::shared_ptr<const Trace>& trace);
    /// Adds a set and chooses it. It replaces one of the same name that was added before.
    void add(std::shared_ptr<const FrameSet> set);
    /// Adds sets to choose from.
    void offer(std::span<const std::shared_ptr<const FrameSet>> sets);
    /// Null if there are none.
    [[nodiscard]] const FrameSet* chosen() const { return entries.empty() ? nullptr : entries[chosenIndex].set.get(); }

    [[nodiscard]] std::shared_ptr<const FrameSet> shareChosen() const {
        return entries.empty() ? nullptr : entries[chosenIndex].set;
    }

    // These do nothing without a set.
    /// Goes to the first frame whose middle is after the middle of the view, or the last one before it.
    void step(Camera& camera, bool forward) const;
    void goToWorst(Camera& camera) const;

    std::vector<Entry> entries;
    std::size_t chosenIndex = 0;

private:
    std::size_t fromTrace_;
};

}  // namespace zs::ui
