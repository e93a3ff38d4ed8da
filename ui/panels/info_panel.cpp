#include <fmt/core.h>

#include "core/analysis/frames.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/input.h"
#include "ui/panels/links.h"
#include "ui/panels/panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/histogram_plot.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

void drawCrash(Context& context, const Crash& crash) {
    text(tr("The program crashed"), color::kError, Face::Bold);
    paragraph(context.trace.strings[crash.reason]);
    figure(tr("Thread"), trackTitle(context.trace, crash.thread));
    figure(tr("At"), timeText(crash.time));
    if (button("", tr("Go to the crash"))) {
        context.session.camera.centerOn(crash.time);
        context.session.scrollTo(crash.thread);
    }
    drawStackLinks(context, crash.stack, 100);
}

void drawCounts(const Trace& trace) {
    heading(tr("Contents"));
    figure(tr("Format"), trace.format, trace.recordedAs == trace.format ? "" : tr("from {}", trace.recordedAs));
    figure(tr("Duration"), durationText(trace.bounds.length()));
    for (const auto& [label, count] : std::initializer_list<std::pair<const char*, std::uint64_t>>{
             {tr("Processes"), trace.processCount()},
             {tr("Threads"), trace.threadCount()},
             {tr("Zones"), trace.zoneCount},
             {tr("GPU zones"), trace.gpuZoneCount},
             {tr("Messages"), trace.messages.size()},
             {tr("Plot points"), trace.counterPointCount()},
             {tr("Flows"), trace.flows.size()},
             {tr("Frames"), trace.frameCount()},
             {tr("Images"), trace.frameImages.size()},
             {tr("Locks"), trace.locks.size()},
             {tr("Allocations"), trace.allocationCount()},
             {tr("CPU slices"), trace.cpuSliceCount()},
             {tr("Samples"), trace.sampleCount()},
             {tr("Source files"), trace.info.sourceFiles.size()}}) {
        if (count > 0) figure(label, formatCount(count));
    }
}

/// A file may name properties of its own, which stay as they are.
std::string_view propertyTitle(std::string_view name) {
    constexpr std::array kKnown{
        translatable("Program"),       translatable("Capture"),       translatable("Started"),
        translatable("Built"),         translatable("Recorded"),      translatable("Timer step"),
        translatable("Sampled every"), translatable("Tracy version"), translatable("Program says"),
        translatable("Next time"),     translatable("Host"),          translatable("OS"),
        translatable("Compiler"),      translatable("User"),          translatable("Arch"),
        translatable("CPU cores"),     translatable("System"),        translatable("Kernel"),
        translatable("Machine"),       translatable("Android build"), translatable("Excerpt")};
    return std::ranges::count(kKnown, name) > 0 ? tr(name) : name;
}

class InfoPanel final : public Panel {
public:
    void draw(Context& context) override {
        drawFiles(context);
        const CaptureInfo& info = context.trace.info;
        for (const Crash& crash : context.trace.tables[kCrashes]) drawCrash(context, crash);
        if (context.session.frameSets.chosen() != nullptr) drawFrameTimes(context);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(8), px(3)});
        if (!info.properties.empty()) heading(tr("Program and host"));
        for (const auto& [name, value] : info.properties) figure(propertyTitle(name), value);
        drawCounts(context.trace);
        ImGui::PopStyleVar();
    }

private:
    /// The files on the timeline, and how they are lined up. A change has them loaded again.
    void drawFiles(Context& context) {
        const Session& session = context.session;
        if (!session.canReload()) return;
        FileSet set = session.files;
        heading(set.files.size() == 1 ? tr("File") : tr("Files"));
        while (offsets_.size() < set.files.size()) {
            const Nanos offset = set.files[offsets_.size()].offset;
            offsets_.push_back(offset == 0          ? ""
                               : offset % 1000 == 0 ? std::to_string(offset / 1000) + "us"
                                                    : std::to_string(offset) + "ns");
        }
        if (set.files.size() > 1) {
            text(tr("Align by"), color::kMuted);
            ImGui::SameLine();
            if (radio(tr("Clock"), set.alignment == Alignment::Clock,
                      tr("The files' own times, with PyTorch's baseTimeNanoseconds")))
                set.alignment = Alignment::Clock;
            ImGui::SameLine(0, px(14));
            if (radio(tr("Start"), set.alignment == Alignment::Start, tr("Each file's first event")))
                set.alignment = Alignment::Start;
        }
        for (std::size_t index = 0; session.files.files.size() > 1 && index < session.files.files.size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            const bool removes = button(icon::kClose, "", tr("Take this file off the timeline"), Look::Flat);
            ImGui::SameLine();
            if (textField(tr("Offset"), offsets_[index], px(96))) {
                const std::optional<Nanos> offset = parseDuration(offsets_[index].empty() ? "0" : offsets_[index]);
                isInvalid_ = !offset;
                set.files[index].offset = offset.value_or(set.files[index].offset);
            }
            hint(tr("Moves this file; such as 1.5ms or -20us, and then Enter"));
            ImGui::SameLine();
            text(session.files.label(index));
            ImGui::PopID();
            if (!removes) continue;
            set.files.erase(set.files.begin() + static_cast<std::ptrdiff_t>(index));
            break;
        }
        if (isInvalid_) text(tr("An offset needs a unit: ns, us, ms or s."), color::kError);
        if (button(icon::kOpen, tr("Add a file"),
                   withKeyNames(tr("Put another trace on this timeline (Ctrl+Shift+O)"))))
            context.shell.addFile();
        ImGui::SameLine();
        if (button(icon::kReload, tr("Reload"), tr("Read it again, and keep the view (F5)")) || set != session.files)
            context.shell.reload(set);
    }

    void drawFrameTimes(Context& context) {
        const FrameSets& sets = context.session.frameSets;
        heading(tr("Frame times: {}", sets.chosen()->title(tr)));
        const auto& times = times_.get(context.workers, sets.shareChosen(),
                                       [](const std::shared_ptr<const FrameSet>& set, const std::stop_token& /*stop*/) {
                                           return frameTimes(*set);
                                       });
        if (!times || times->empty()) return text(tr("There is no whole frame."), color::kMuted);
        checkbox(tr("Log values"), options_.logValues);
        ImGui::SameLine(0, px(14));
        checkbox(tr("Log time"), options_.logTime);
        drawFigures(*times, times->total(), plot_.draw(*times, nullptr, options_, selection_), selection_);
        if (const std::size_t partial = sets.chosen()->frames.size() - times->size(); partial > 0) {
            text(tr("{} left out: start-up, or cut short by the end", tr.counted(partial, "frame")), color::kMuted);
        }
        const Nanos target = context.options.frameTarget();
        const std::size_t late = times->size() - times->countBelow(target + 1);
        text(tr("{} over the target of {} FPS ({})", tr.counted(late, "frame"), context.options.targetFps,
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

extern const PanelKind kInfoPanel = kindOf<InfoPanel>("info", translatable("Info"), icon::kInfo, Dock::Side);

}  // namespace zs::ui
