#include <fmt/core.h>

#include "core/analysis/activity.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/timeline/row_paint.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

void describeSlice(const Trace& trace, SystemThreadId id, std::size_t cpu, TimeRange slice) {
    const SystemThread& thread = trace.systemThreads[raw(id)];
    text(systemThreadTitle(trace, id), color::kText, Face::Bold);
    text(fmt::format("{} · tid {}{}",
                     trace.info.wholeSystem ? processName(trace, trace.track(thread.track).process)
                     : thread.own           ? "This program"
                                            : "Another program",
                     thread.tid, thread.pid ? fmt::format(" · pid {}", *thread.pid) : ""),
         color::kMuted);
    figure("Time", durationText(slice.length()), fmt::format("on core {}", cpu));
    figure("In all", durationText(thread.runningTime),
           formatCount(thread.runs, "run") + ", " + formatCount(thread.migrations, "migration"));
}

void drawCore(Canvas& canvas, float top, std::size_t cpu) {
    const Trace& trace = canvas.context.trace;
    const Strip& slices = trace.cpus[cpu].slices;
    const float tall = px(17) - 1;
    const std::string title = fmt::format("Core {}", cpu);
    const float labelsFrom = canvas.area.min.x + textWidth(title, Face::Small) + px(10);
    const SystemThreadId pointed = canvas.context.session.pointedThread;
    std::vector<ZoneId> lit;
    if (pointed != SystemThreadId::None) {
        for (const ZoneIndex slice : trace.cpus[cpu].slicesOf(pointed, canvas.view.range()))
            lit.push_back({static_cast<LaneId>(cpu), slice});
    }
    for (const Box& box : canvas.layout.layOut(slices.lane(), static_cast<LaneId>(cpu), canvas.view, lit, false)) {
        const SystemThread& thread = trace.systemThreads[raw(box.site)];
        const ImU32 own = thread.track != TrackId::None ? trackColor(thread.track) : color::kPlainZone;
        const ImU32 tint = box.lit ? color::kText : thread.own ? own : color::kControlHover;
        fill(canvas.draw,
             {{box.left, top}, {box.right - (box.right - box.left > 3 && !box.merged ? 1.0F : 0.0F), top + tall}},
             tint);
        if (!hasRoomForLabel(canvas, box)) continue;
        paintBoxLabel(canvas, box, top, tall, systemThreadTitle(trace, static_cast<SystemThreadId>(box.site)),
                      thread.own || box.lit ? textColorOn(tint) : color::kMuted, labelsFrom);
    }
    paintRowLabel(canvas, top, title);

    const std::optional<ZoneIndex> index = pointedSpan(canvas, slices, top, top + tall + 1);
    if (!index) return;
    Session& session = canvas.context.session;
    const auto id = static_cast<SystemThreadId>(slices.key(*index));
    const TimeRange slice = slices.range(*index);
    const TrackId track = trace.systemThreads[raw(id)].track;
    canvas.hit = {.describe = [&trace, id, slice, cpu] { describeSlice(trace, id, cpu, slice); },
                  .doubleClick =
                      [&session, slice, track] {
                          session.camera.frame(slice);
                          if (track != TrackId::None) session.scrollTo(track);
                      },
                  .thread = id};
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

    const float bottom = top + px(26);
    const auto yOf = [&](float cores) { return std::round(bottom - px(24) * cores / static_cast<float>(cpus.size())); };
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
        const Nanos start = range.start + static_cast<Nanos>(bucket) * step;
        const float left = std::round(canvas.view.xOf(start));
        const float right = std::round(canvas.view.xOf(start + step));
        fill(canvas.draw, {{left, yOf(all[bucket])}, {right, yOf(own[bucket])}}, color::kControlHover);
        fill(canvas.draw, {{left, yOf(own[bucket])}, {right, bottom}}, mix(color::kRunning, color::kCanvas, 80));
        if (!canvas.pointsAt(top, bottom) || canvas.pointer->x < left || canvas.pointer->x >= right) continue;
        canvas.hit = {.describe = [ours = own[bucket], others = std::max(0.0F, all[bucket] - own[bucket]),
                                   cores = cpus.size(), whole = canvas.context.trace.info.wholeSystem] {
            text("Busy cores, of " + formatCount(cores), color::kText, Face::Bold);
            if (whole) return figure("Mean", fmt::format("{:.2f}", ours));
            figure("This program", fmt::format("{:.2f}", ours));
            figure("Other programs", fmt::format("{:.2f}", others));
        }};
    }
    paintRowLabel(canvas, top + px(6), "Usage");
}

}  // namespace

Row coreRow(std::size_t cpu) { return shortRow(px(17), drawCore, cpu); }
Row cpuUsageRow() { return shortRow(px(28), drawCpuUsage); }

}  // namespace zs::ui
