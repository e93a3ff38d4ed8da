#include <fmt/core.h>

#include "core/analysis/frames.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/panels/file_list.h"
#include "ui/panels/panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/histogram_plot.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

void drawCrash(Context& context, const Crash& crash) {
    text("The program crashed", color::kError, Face::Bold);
    paragraph(context.trace.strings[crash.reason]);
    figure("Thread", trackTitle(context.trace, crash.thread));
    figure("At", context.session.timeText(crash.time));
    if (button("", "Go to the crash")) {
        context.session.camera.centerOn(crash.time);
        context.session.scrollTo(crash.thread);
    }
    drawCallStack(context, crash.stack, 100);
}

void drawCounts(const Trace& trace) {
    heading("Contents");
    figure("Format", trace.format, trace.recordedAs == trace.format ? "" : "from " + trace.recordedAs);
    figure("Duration", formatDuration(trace.bounds.length()));
    for (const auto& [label, count] : std::initializer_list<std::pair<const char*, std::uint64_t>>{
             {"Processes", trace.processCount()},
             {"Threads", trace.threadCount()},
             {"Zones", trace.zoneCount},
             {"GPU zones", trace.gpuZoneCount},
             {"Messages", trace.messages.size()},
             {"Plot points", trace.counterPointCount()},
             {"Flows", trace.flows.size()},
             {"Frames", trace.frameCount()},
             {"Images", trace.frameImages.size()},
             {"Locks", trace.locks.size()},
             {"Allocations", trace.allocationCount()},
             {"CPU slices", trace.cpuSliceCount()},
             {"Samples", trace.sampleCount()},
             {"Source files", trace.info.sourceFiles.size()}}) {
        if (count > 0) figure(label, formatCount(count));
    }
}

class InfoPanel final : public Panel {
public:
    void draw(Context& context) override {
        files_.draw(context);
        const CaptureInfo& info = context.trace.info;
        if (info.crash) drawCrash(context, *info.crash);
        if (context.session.frameSets.chosen() != nullptr) drawFrameTimes(context);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(8), px(3)});
        if (!info.properties.empty()) heading("Program and host");
        for (const auto& [name, value] : info.properties) figure(name, value);
        drawCounts(context.trace);
        ImGui::PopStyleVar();
    }

private:
    void drawFrameTimes(Context& context) {
        const FrameSets& sets = context.session.frameSets;
        heading("Frame times: " + sets.chosen()->title());
        const auto& times = times_.get(context.workers, sets.entries[sets.chosenIndex].set,
                                       [](const std::shared_ptr<const FrameSet>& set, const std::stop_token& /*stop*/) {
                                           return frameTimes(*set);
                                       });
        if (!times || times->empty()) return text("There is no whole frame.", color::kMuted);
        checkbox("Log values", options_.logValues);
        ImGui::SameLine(0, px(14));
        checkbox("Log time", options_.logTime);
        drawFigures(*times, times->total(), plot_.draw(*times, nullptr, options_, selection_), selection_);
        if (const std::size_t partial = sets.chosen()->frames.size() - times->size(); partial > 0) {
            text(fmt::format("{} left out: start-up, or cut short by the end", formatCount(partial, "frame")),
                 color::kMuted);
        }
        const Nanos target = context.options.frameTarget();
        const std::size_t late = times->size() - times->countBelow(target + 1);
        text(fmt::format("{} over the target of {} FPS ({})", formatCount(late, "frame"), context.options.targetFps,
                         formatPercent(late, times->size())),
             late > 0 ? color::kWarning : color::kGood);
    }

    Computed<std::shared_ptr<const FrameSet>, Distribution> times_;
    HistogramOptions options_{.logTime = true};
    HistogramPlot plot_;
    std::optional<TimeRange> selection_;
    FileList files_;
};

}  // namespace

extern const PanelKind kInfoPanel{"info", "Info", icon::kInfo, Dock::Side, makePanel<InfoPanel>, {.inToolbar = true}};

}  // namespace zs::ui
