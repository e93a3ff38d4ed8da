#include <array>

#include "ui/panels/panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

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

void drawVisibleTracks(Outline& outline) {
    const std::vector<OutlineNode>& nodes = outline.nodes();
    for (const bool hide : {false, true}) {
        if (hide) ImGui::SameLine();
        if (!button("", hide ? "Hide all" : "Show all")) continue;
        for (std::uint32_t node = 0; node < nodes.size(); node = nodes[node].end) outline.setHidden(node, hide);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(8), 0});
    beginRegion("tracks", {ImGui::GetContentRegionAvail().x, std::max(ImGui::GetContentRegionAvail().y, px(160))},
                false, true);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(nodes.size()), ImGui::GetFrameHeight()); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const OutlineNode& node = nodes[index];
            bool shown = !node.hidden;
            ImGui::SetCursorPosX(px(20) * static_cast<float>(node.level));
            if (checkbox(index, node.title, shown)) outline.setHidden(static_cast<std::uint32_t>(index), !shown);
            ImGui::SameLine();
            ImGui::AlignTextToFramePadding();
            text(node.detail, color::kFaint, Face::Small);
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

class OptionsPanel final : public Panel {
public:
    void draw(Context& context) override {
        TimelineOptions& options = context.options;
        checkbox("Draw zones", options.drawZones);
        sameLineIfFits(px(100));
        checkbox("Draw plots", options.drawPlots);
        sameLineIfFits(px(140));
        checkbox("Draw empty lanes", options.drawEmptyLanes,
                 "Keep the place of lanes and threads that have nothing in view, so that nothing moves as you pan");
        checkbox("Wheel zooms", options.wheelZooms,
                 "When off, the wheel scrolls up and down, which suits a touchpad, and Ctrl+wheel zooms");
        heading("Zone colours");
        drawColors(options.colors);
        heading("Zone name shortening");
        drawShortening(options.shorten);
        heading("Visible threads");
        drawVisibleTracks(context.session.outline);
    }
};

}  // namespace

std::unique_ptr<Panel> makeOptionsPanel() { return std::make_unique<OptionsPanel>(); }

}  // namespace zs::ui
