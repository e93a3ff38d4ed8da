#include "ui/frame_sets.h"

#include "core/base/search.h"

namespace zs::ui {

FrameSets::FrameSets(const std::shared_ptr<const Trace>& trace) : fromTrace_(trace->frameSets.size()) {
    entries.reserve(fromTrace_);
    for (const FrameSet& set : trace->frameSets) entries.push_back({{trace, &set}, entries.empty()});
}

void FrameSets::grow(const std::shared_ptr<const Trace>& trace) {
    FrameSets later(trace);
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const auto isSame = [&](const Entry& entry) { return entry.set->name == entries[index].set->name; };
        auto same = index < fromTrace_ ? std::ranges::find_if(later.entries, isSame) : later.entries.end();
        if (same == later.entries.end()) same = later.entries.insert(same, entries[index]);
        same->visible = entries[index].visible;
        if (index == chosenIndex) later.chosenIndex = static_cast<std::size_t>(same - later.entries.begin());
    }
    *this = std::move(later);
}

void FrameSets::add(std::shared_ptr<const FrameSet> set) {
    chosenIndex = fromTrace_;
    while (chosenIndex < entries.size() && entries[chosenIndex].set->name != set->name) ++chosenIndex;
    entries.resize(std::max(entries.size(), chosenIndex + 1));
    entries[chosenIndex] = {std::move(set), true};
}

void FrameSets::offer(std::span<const std::shared_ptr<const FrameSet>> sets) {
    for (const std::shared_ptr<const FrameSet>& set : sets) {
        if (std::ranges::count(entries, set, &Entry::set) == 0) entries.push_back({set, entries.empty()});
    }
}

void FrameSets::step(Camera& camera, bool forward) const {
    if (chosen() == nullptr) return;
    const Strip& frames = chosen()->frames;
    const TimeWindow& view = camera.target();
    const double slack = 1 + view.span / 1000;
    const double middle = view.span / 2 + (forward ? slack : -slack);
    const ZoneIndex after = partitionPoint(0U, frames.size(), [&](ZoneIndex index) {
        const TimeRange frame = frames.range(index);
        return view.offsetOf(frame.start + frame.length() / 2) < middle;
    });
    if (forward ? after < frames.size() : after > 0) camera.frame(chosen()->timeOf(forward ? after : after - 1));
}

void FrameSets::goToWorst(Camera& camera) const {
    if (const auto worst = chosen() != nullptr ? chosen()->worst() : std::nullopt)
        camera.frame(chosen()->timeOf(*worst));
}

}  // namespace zs::ui
