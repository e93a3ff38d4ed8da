#include <fmt/core.h>

#include "core/analysis/activity.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

void drawCore(Canvas& canvas, float top, std::size_t cpu) {
    const Trace& trace = canvas.context.trace;
    const Strip& slices = trace.cpus[cpu].slices;
    const float tall = px(16) - 1;
    const std::string title = tr("Core {}", cpu);
    const float labelsFrom = canvas.area.min.x + textWidth(title, Face::Small) + px(10);
    const SystemThreadId pointed = canvas.context.session.pointedThread;
    ZoneSet lit;
    if (pointed != SystemThreadId::None) {
        for (const ZoneIndex slice : trace.cpus[cpu].slicesOf(pointed, canvas.view.range()))
            lit.add({static_cast<LaneId>(cpu), slice});
    }
    const auto tintOf = [&](const Box& box) {
        const SystemThread& thread = trace.systemThreads[raw(box.site)];
        const ImU32 own = thread.track != TrackId::None ? trackColor(thread.track) : color::kPlainZone;
        return box.lit ? mix(own, IM_COL32_WHITE, 120) : thread.own ? own : color::kControlHover;
    };
    const std::span<const Box> boxes =
        canvas.layout.layOut(slices.lane(), static_cast<LaneId>(cpu), canvas.view, lit.blocks());
    paintBoxes(canvas, boxes, top, top + tall, tintOf);
    for (const Box& box : boxes) {
        const auto thread = static_cast<SystemThreadId>(box.site);
        if (hasRoomForLabel(canvas, box) && box.lit == (thread == pointed))
            paintBoxLabel(canvas, box, top, tall, systemThreadTitle(trace, thread), textColorOn(tintOf(box)),
                          labelsFrom);
    }
    paintRowLabel(canvas, top, title);

    const std::optional<ZoneIndex> index = pointedSpan(canvas, slices, top, top + tall + 1);
    const auto core = static_cast<std::uint32_t>(cpu);
    markSpots(canvas, index ? std::optional(Spot{Spot::Kind::CoreSlice, TrackId::None, core, *index}) : std::nullopt,
              top, top + tall + 1,
              [&](const Spot& spot) { return spot.kind == Spot::Kind::CoreSlice && spot.subject == core; });
    if (index) canvas.hit.thread = static_cast<SystemThreadId>(slices.key(*index));
}

void drawCpuUsage(Canvas& canvas, float top) {
    const std::vector<Cpu>& cpus = canvas.context.trace.cpus;
    const Nanos step = canvas.view.step(px(2));
    const TimeRange range{canvas.view.range().start & -step, (canvas.view.range().end & -step) + step};
    const auto buckets = static_cast<std::size_t>(range.length() / step);
    const auto usage = [&](auto slices) {
        Coverage coverage(range, buckets);
        for (const Cpu& cpu : cpus) coverage.add(std::invoke(slices, cpu).lane());
        return coverage.averages();
    };
    const std::vector<float> all = usage(&Cpu::slices);
    const std::vector<float> own = usage(&Cpu::own);

    const float bottom = top + px(18);
    const auto yOf = [&](float cores) { return std::round(bottom - px(17) * cores / static_cast<float>(cpus.size())); };
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
        const Nanos start = range.start + static_cast<Nanos>(bucket) * step;
        const float left = std::round(canvas.view.xOf(start));
        const float right = std::round(canvas.view.xOf(start + step));
        fill(canvas.draw, {{left, yOf(all[bucket])}, {right, yOf(own[bucket])}}, color::kControlHover);
        fill(canvas.draw, {{left, yOf(own[bucket])}, {right, bottom}}, mix(color::kRunning, color::kCanvas, 80));
        if (!canvas.pointsAt(top, bottom) || canvas.pointer->x < left || canvas.pointer->x >= right) continue;
        canvas.hit = {.describe = [ours = own[bucket], others = std::max(0.0F, all[bucket] - own[bucket]),
                                   cores = cpus.size(), whole = canvas.context.trace.info.wholeSystem] {
            text(tr("Busy cores, of {}", formatCount(cores)), color::kText, Face::Bold);
            if (whole) return figure(tr("Mean"), fmt::format("{:.2f}", ours));
            figure(tr("This program"), fmt::format("{:.2f}", ours));
            figure(tr("Other programs"), fmt::format("{:.2f}", others));
        }};
    }
    paintRowLabel(canvas, top + px(2), tr("Usage"));
}

}  // namespace

Row coreRow(std::size_t cpu) { return shortRow(px(16), drawCore, cpu); }
Row cpuUsageRow() { return shortRow(px(19), drawCpuUsage); }

}  // namespace zs::ui
