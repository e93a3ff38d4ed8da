#include <array>

#include "core/analysis/locks.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

struct StateLook {
    const char* title;
    ImU32 tint;
};
StateLook lookOf(LockState state) {
    const std::array<StateLook, 4> looks{
        {{"", 0}, {"Holding", color::kRunning}, {"Holding and blocking", color::kLate}, {"Waiting", color::kError}}};
    return {looks[raw(state)].title, mix(looks[raw(state)].tint, color::kCanvas, 80)};
}

void describeLock(const Trace& trace, const Lock& lock, LockState state, TimeRange span, Nanos time) {
    const Site& site = trace.site(lock.site);
    text(trace.strings[lock.name], color::kText, Face::Bold);
    if (site.file != StringId::Empty) text(sourceLocation(trace, site.file, site.line), color::kMuted);
    text(lookOf(state).title, readable(lookOf(state).tint));
    figure("Time", formatDuration(span.length()));
    if (state == LockState::Holding) return;
    const std::vector<TrackId> others = lockUsersAt(lock, time, state == LockState::Blocking);
    for (const TrackId other : others)
        figure(state == LockState::Blocking ? "Blocks" : "Blocked by", trackTitle(trace, other));
    if (others.empty() && state == LockState::Waiting)
        text("The lock is free now; the thread has yet to take it", color::kMuted);
}

/// What one thread did with one lock.
class LockRow final : public Row {
public:
    LockRow(const Lock& lock, const Strip& states) : lock_(lock), states_(states) {}

    [[nodiscard]] double height() const override { return px(17); }

    void draw(Canvas& canvas, double rowTop) const override {
        const Trace& trace = canvas.context.trace;
        const auto top = static_cast<float>(rowTop);
        for (const Box& box : boxesOf(canvas, states_))
            fill(canvas.draw, {{box.left, top + px(3)}, {box.right, top + px(12)}},
                 lookOf(static_cast<LockState>(box.site)).tint);
        paintRowLabel(canvas, top, std::string(icon::kLock) + " " + std::string(trace.strings[lock_.name]));

        const std::optional<ZoneIndex> index = pointedSpan(canvas, states_, top, top + px(17));
        if (!index) return;
        const TimeRange span = states_.range(*index);
        const Nanos time = std::max(span.start, std::min(canvas.view.timeAt(canvas.pointer->x), span.end - 1));
        canvas.hit = {.describe = [&trace, &lock = lock_, state = static_cast<LockState>(states_.key(*index)), span,
                                   time] { describeLock(trace, lock, state, span, time); },
                      .doubleClick = [&camera = canvas.context.session.camera, span] { camera.frame(span); }};
    }

private:
    const Lock& lock_;
    const Strip& states_;
};

}  // namespace

std::unique_ptr<Row> makeLockRow(const Lock& lock, const Strip& states) {
    return std::make_unique<LockRow>(lock, states);
}

}  // namespace zs::ui
