#include <fmt/core.h>

#include "core/analysis/frames.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/input.h"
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
    figure("At", timeText(crash.time));
    if (button("", "Go to the crash")) {
        context.session.camera.centerOn(crash.time);
        context.session.scrollTo(crash.thread);
    }
    drawCallStack(context, crash.stack, 100);
}

void drawCounts(const Trace& trace) {
    heading("Contents");
    figure("Format", trace.format, trace.recordedAs == trace.format ? "" : "from " + trace.recordedAs);
    figure("Duration", durationText(trace.bounds.length()));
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
        drawFiles(context);
        const CaptureInfo& info = context.trace.info;
        for (const Crash& crash : context.trace.tables[kCrashes]) drawCrash(context, crash);
        if (context.session.frameSets.chosen() != nullptr) drawFrameTimes(context);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(8), px(3)});
        if (!info.properties.empty()) heading("Program and host");
        for (const auto& [name, value] : info.properties) figure(name, value);
        drawCounts(context.trace);
        ImGui::PopStyleVar();
    }

private:
    /// The files on the timeline, and how they are lined up. A change has them loaded again.
    void drawFiles(Context& context) {
        const Session& session = context.session;
        if (!session.canReload()) return;
        FileSet set = session.files;
        heading(set.files.size() == 1 ? "File" : "Files");
        while (offsets_.size() < set.files.size()) {
            const Nanos offset = set.files[offsets_.size()].offset;
            offsets_.push_back(offset == 0          ? ""
                               : offset % 1000 == 0 ? std::to_string(offset / 1000) + "us"
                                                    : std::to_string(offset) + "ns");
        }
        if (set.files.size() > 1) {
            text("Align by", color::kMuted);
            ImGui::SameLine();
            if (radio("Clock", set.alignment == Alignment::Clock,
                      "The files' own times, with PyTorch's baseTimeNanoseconds"))
                set.alignment = Alignment::Clock;
            ImGui::SameLine(0, px(14));
            if (radio("Start", set.alignment == Alignment::Start, "Each file's first event"))
                set.alignment = Alignment::Start;
        }
        for (std::size_t index = 0; session.files.files.size() > 1 && index < session.files.files.size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            const bool removes = button(icon::kClose, "", "Take this file off the timeline", Look::Flat);
            ImGui::SameLine();
            if (textField("Offset", offsets_[index], px(96))) {
                const std::optional<Nanos> offset = parseDuration(offsets_[index].empty() ? "0" : offsets_[index]);
                isInvalid_ = !offset;
                set.files[index].offset = offset.value_or(set.files[index].offset);
            }
            hint("Moves this file; such as 1.5ms or -20us, and then Enter");
            ImGui::SameLine();
            text(session.files.label(index));
            ImGui::PopID();
            if (!removes) continue;
            set.files.erase(set.files.begin() + static_cast<std::ptrdiff_t>(index));
            break;
        }
        if (isInvalid_) text("An offset needs a unit: ns, us, ms or s.", color::kError);
        if (button(icon::kOpen, "Add a file", withKeyNames("Put another trace on this timeline (Ctrl+Shift+O)")))
            context.shell.addFile();
        ImGui::SameLine();
        if (button(icon::kReload, "Reload", "Read it again, and keep the view (F5)") || set != session.files)
            context.shell.reload(set);
    }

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
    std::vector<std::string> offsets_;  // of the files, as typed
    bool isInvalid_ = false;
};

}  // namespace

extern const PanelKind kInfoPanel = kindOf<InfoPanel>("info", "Info", icon::kInfo, Dock::Side, {.inToolbar = true});

}  // namespace zs::ui
