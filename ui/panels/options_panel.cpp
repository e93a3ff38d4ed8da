#include <algorithm>
#include <array>

#include "ui/input.h"
#include "ui/panels/panel.h"
#include "ui/panels/track_list.h"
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
    option(true, tr("Draw zones"), options.drawZones);
    option(true, tr("Draw plots"), options.drawPlots);
    option(true, tr("Draw empty labels"), options.drawEmptyLanes,
           tr("Keep the place of lanes and threads that have nothing in view, so that nothing moves as you pan"));
    option(true, tr("Wheel zooms"), options.wheelZooms,
           withKeyNames(tr("When off, the wheel scrolls up and down, which suits a touchpad, and Ctrl+wheel zooms")));
    option(true, tr("Group numbered names"), options.groupNumbered,
           tr("Frame 1041 and Frame 1042 count as Frame N in Statistics, Find zone and Compare"));
    option(trace.hasSchedules, tr("Draw context switches"), options.drawContextSwitches,
           tr("Green is running, blue is ready, and the thin line is waiting"));
    option(trace.hasSchedules, tr("Darken inactive threads"), options.darkenInactive,
           tr("Dim the parts of zones spent off the CPU"));
    option(!trace.cpus.empty(), tr("Draw CPU data"), options.drawCpuData, tr("What ran on each core"));
    option(!trace.cpus.empty(), tr("Draw CPU usage graph"), options.drawCpuUsage,
           tr("This program in green, others in grey"));
    option(sampled, tr("Draw stack samples"), options.drawSamples);
    option(sampled, tr("Draw samples as zones"), options.drawSampledZones,
           tr("For all threads; each heading has a switch for its own"));
    option(!trace.locks.empty(), tr("Draw locks"), options.drawLocks,
           tr("Green is holding, yellow is blocking another thread, and red is waiting"));
    ImGui::BeginDisabled(!options.drawLocks);
    option(!trace.locks.empty(), tr("Only contended"), options.onlyContended,
           tr("Only the time in which one thread kept another waiting"));
    ImGui::EndDisabled();
    option(trace.gpuZoneCount > 0, tr("Draw GPU zones"), options.drawGpuZones);
    ImGui::EndTable();
}

void drawFrameOptions(FrameSets& sets, TimelineOptions& options) {
    heading(tr("Frames"));
    checkbox(tr("Draw frame bars"), options.drawFrameBars);
    sameLineIfFits(px(150));
    checkbox(tr("Draw frame targets"), options.drawFrameTargets,
             tr("Tint the time by which frames of the chosen set miss the target"));
    sameLineIfFits(px(90));
    numberField(tr("FPS"), options.targetFps, 1, 10'000, tr("Target frames a second"));
    text(tr("Visible frame sets"), color::kMuted);
    for (std::size_t index = 0; index < sets.entries.size(); ++index) {
        FrameSets::Entry& entry = sets.entries[index];
        if (index > 0) sameLineIfFits(textWidth(entry.set->title(tr)) + px(24));
        checkbox(static_cast<int>(index), entry.set->title(tr), entry.visible);
    }
}

void drawShortening(ShortenMode& mode) {
    constexpr std::array kHelp{
        translatable("Names as the trace has them"),
        translatable("Always the shortest form: add()"),
        translatable("Without template arguments, parameters and return type: ns::container<>::add()"),
        translatable("The full name where it fits; otherwise normalised, and cut scope by scope"),
        translatable("Always normalised, and cut scope by scope where it does not fit"),
    };
    for (std::size_t index = 0; index < kShortenModes.size(); ++index) {
        if (radio(std::string(tr(kShortenModes[index].title)).c_str(), raw(mode) == index, tr(kHelp[index])))
            mode = static_cast<ShortenMode>(index);
    }
}

void drawColors(ZoneColors& colors) {
    if (radio(tr("By name"), colors == ZoneColors::ByName,
              tr("A zone's own colour, if the trace gives it one, comes first")))
        colors = ZoneColors::ByName;
    ImGui::SameLine(0, px(16));
    if (radio(tr("By thread"), colors == ZoneColors::ByThread)) colors = ZoneColors::ByThread;
    ImGui::SameLine(0, px(16));
    if (radio(tr("Plain"), colors == ZoneColors::Plain)) colors = ZoneColors::Plain;
}

void drawAppearance(TimelineOptions& options) {
    constexpr std::array kUnits{translatable("Any unit"), translatable("Nanoseconds"), translatable("Microseconds"),
                                translatable("Milliseconds"), translatable("Seconds")};
    checkbox(tr("Light theme"), options.lightTheme);
    sameLineIfFits(px(150));
    checkbox(tr("Colour-blind safe"), options.safeColors, tr("Blue and orange in the place of green and red"));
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
    checkbox(tr("Absolute times"), options.absoluteTimes,
             tr("The file's own timestamps, and not counted from its start"));
    constexpr std::array kLanguages{translatable("As the system"), "English", "简体中文"};
    controlLabel(tr("Language"));
    dropDown("Languages", kLanguages, options.language);
}

class OptionsPanel final : public Panel {
public:
    void draw(Context& context) override {
        TimelineOptions& options = context.options;
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(8), px(2)});
        drawSwitches(context.trace, options);
        if (context.session.frameSets.chosen() != nullptr) drawFrameOptions(context.session.frameSets, options);
        ImGui::PopStyleVar();
        heading(tr("Zone colours"));
        drawColors(options.colors);
        heading(tr("Zone name shortening"));
        drawShortening(options.shorten);
        heading(tr("Appearance"));
        drawAppearance(options);
        heading(tr("Visible threads"));
        if (button("", tr("Show all"))) context.session.outline.setAllHidden(false);
        ImGui::SameLine();
        if (button("", tr("Hide all"))) context.session.outline.setAllHidden(true);
        threads_.draw(context.session, std::max(ImGui::GetContentRegionAvail().y, px(240)));
    }

private:
    TrackList threads_;
};

}  // namespace

extern const PanelKind kOptionsPanel =
    kindOf<OptionsPanel>("options", translatable("Options"), icon::kOptions, Dock::Side);

}  // namespace zs::ui
