#include <algorithm>
#include <array>

#include "ui/input.h"
#include "ui/panels/panel.h"
#include "ui/widgets/controls.h"

namespace zs::ui {
namespace {

/// Only the switches for what this trace has, in two columns where there is room.
void drawSwitches(const Trace& trace, TimelineOptions& options) {
    if (!ImGui::BeginTable("switches", ImGui::GetContentRegionAvail().x < px(380) ? 1 : 2)) return;
    const auto option = [](bool applies, const char* label, bool& on, std::string_view help = {}) {
        if (!applies) return;
        ImGui::TableNextColumn();
        checkbox(label, on, help);
    };
    const bool sampled = std::ranges::any_of(trace.tracks, [](const Track& track) { return !track.samples.empty(); });
    option(true, "Draw zones", options.drawZones);
    option(true, "Draw plots", options.drawPlots);
    option(true, "Draw empty lanes", options.drawEmptyLanes,
           "Keep the place of lanes and threads that have nothing in view, so that nothing moves as you pan");
    option(true, "Wheel zooms", options.wheelZooms,
           withKeyNames("When off, the wheel scrolls up and down, which suits a touchpad, and Ctrl+wheel zooms"));
    option(trace.hasSchedules, "Draw context switches", options.drawContextSwitches,
           "Green is running, blue is ready, and the thin line is waiting");
    option(trace.hasSchedules, "Darken inactive threads", options.darkenInactive,
           "Dim the parts of zones spent off the CPU");
    option(!trace.cpus.empty(), "Draw CPU data", options.drawCpuData, "What ran on each core");
    option(!trace.cpus.empty(), "Draw CPU usage graph", options.drawCpuUsage, "This program in green, others in grey");
    option(sampled, "Draw stack samples", options.drawSamples);
    option(sampled, "Draw samples as zones", options.drawSampledZones,
           "For all threads; each heading has a switch for its own");
    option(!trace.locks.empty(), "Draw locks", options.drawLocks,
           "Green is holding, yellow is blocking another thread, and red is waiting");
    ImGui::BeginDisabled(!options.drawLocks);
    option(!trace.locks.empty(), "Only contended", options.onlyContended,
           "Only the time in which one thread kept another waiting");
    ImGui::EndDisabled();
    option(trace.gpuZoneCount > 0, "Draw GPU zones", options.drawGpuZones);
    ImGui::EndTable();
}

void drawFrameOptions(FrameSets& sets, TimelineOptions& options) {
    heading("Frames");
    checkbox("Draw frame bars", options.drawFrameBars);
    sameLineIfFits(px(150));
    checkbox("Draw frame targets", options.drawFrameTargets,
             "Tint the time by which frames of the chosen set miss the target");
    sameLineIfFits(px(90));
    numberField("FPS", options.targetFps, 1, 10'000, "Target frames a second");
    text("Visible frame sets", color::kMuted);
    for (std::size_t index = 0; index < sets.entries.size(); ++index) {
        FrameSets::Entry& entry = sets.entries[index];
        if (index > 0) sameLineIfFits(textWidth(entry.set->title()) + px(24));
        checkbox(static_cast<int>(index), entry.set->title(), entry.visible);
    }
}

void drawShortening(ShortenMode& mode) {
    constexpr std::array kHelp{
        "Names as the trace has them",
        "Always the shortest form: add()",
        "Without template arguments, parameters and return type: ns::container<>::add()",
        "The full name where it fits; otherwise normalised, and cut scope by scope",
        "Always normalised, and cut scope by scope where it does not fit",
    };
    for (std::size_t index = 0; index < kShortenModes.size(); ++index) {
        if (radio(std::string(kShortenModes[index].title).c_str(), raw(mode) == index, kHelp[index]))
            mode = static_cast<ShortenMode>(index);
    }
}

void drawColors(ZoneColors& colors) {
    if (radio("By name", colors == ZoneColors::ByName, "A zone's own colour, if the trace gives it one, comes first"))
        colors = ZoneColors::ByName;
    ImGui::SameLine(0, px(16));
    if (radio("By thread", colors == ZoneColors::ByThread)) colors = ZoneColors::ByThread;
    ImGui::SameLine(0, px(16));
    if (radio("Plain", colors == ZoneColors::Plain)) colors = ZoneColors::Plain;
}

void drawAppearance(TimelineOptions& options) {
    constexpr std::array kUnits{"Any unit", "Nanoseconds", "Microseconds", "Milliseconds", "Seconds"};
    checkbox("Light theme", options.lightTheme);
    sameLineIfFits(px(150));
    checkbox("Colour-blind safe", options.safeColors, "Blue and orange in the place of green and red");
    sameLineIfFits(px(90));
    if (beginDropDown("Scale", std::to_string(options.scalePercent) + "%", px(80))) {
        for (const int percent : {75, 100, 125, 150, 200}) {
            if (link(percent, std::to_string(percent) + "%", {}, percent == options.scalePercent))
                options.setScale(percent);
        }
        ImGui::EndCombo();
    }
    dropDown("Time unit", kUnits, options.timeUnit);
    sameLineIfFits(px(130));
    checkbox("Absolute times", options.absoluteTimes, "The file's own timestamps, and not counted from its start");
}

class OptionsPanel final : public Panel {
public:
    void draw(Context& context) override {
        TimelineOptions& options = context.options;
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(8), px(2)});
        drawSwitches(context.trace, options);
        if (context.session.frameSets.chosen() != nullptr) drawFrameOptions(context.session.frameSets, options);
        ImGui::PopStyleVar();
        heading("Zone colours");
        drawColors(options.colors);
        heading("Zone name shortening");
        drawShortening(options.shorten);
        heading("Appearance");
        drawAppearance(options);
    }
};

}  // namespace

extern const PanelKind kOptionsPanel =
    kindOf<OptionsPanel>("options", "Options", icon::kOptions, Dock::Side, {.inToolbar = true});

}  // namespace zs::ui
