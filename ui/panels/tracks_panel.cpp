#include "ui/panels/panels.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

class TracksPanel final : public Panel {
public:
    void startTyping() { focus_ = Focus::SelectAll; }

    void draw(Context& context) override {
        Outline& outline = context.session.outline;
        std::string filter = outline.filter();
        textField("Filter tracks: word, -word", filter, ImGui::GetContentRegionAvail().x,
                  std::exchange(focus_, Focus::Keep));
        outline.setFilter(filter);
        if (button("", filter.empty() ? "Show all" : "Show these")) outline.setAllHidden(false);
        ImGui::SameLine();
        if (button("", filter.empty() ? "Hide all" : "Hide these")) outline.setAllHidden(true);
        for (const bool fold : {true, false}) {
            sameLineIfFits(buttonWidth("", "Unfold"));
            if (!button("", fold ? "Fold" : "Unfold", "Every process")) continue;
            for (const std::uint32_t node : outline.childrenOf(std::nullopt))
                outline.edit(node, [&](NodeState& state) { state.collapsed = fold; });
        }
        sameLineIfFits(px(100));
        numberField("Depth", context.options.depthLimit, 0, INT32_MAX,
                    "Rows of zones to draw for each track; 0 for all");
        drawList(context.session);
    }

private:
    void drawList(Session& session) {
        const Outline& outline = session.outline;
        if (std::exchange(version_, outline.version()) != outline.version()) {
            listed_.clear();
            outline.visit(std::nullopt, [&](std::uint32_t node) {
                if (outline.passesFilter(node)) listed_.push_back(node);
                return outline.passesFilter(node);
            });
        }
        if (listed_.empty()) return placeholder("No track matches.");
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), 0});
        beginRegion("track list", ImGui::GetContentRegionAvail(), Region::Scrolls);
        ImGuiListClipper clipper;
        for (clipper.Begin(static_cast<int>(listed_.size()), ImGui::GetFrameHeight()); clipper.Step();) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) drawRow(session, listed_[row]);
        }
        ImGui::EndChild();
        ImGui::PopStyleVar();
    }

    static void drawRow(Session& session, std::uint32_t index) {
        Outline& outline = session.outline;
        const OutlineNode& node = outline.nodes()[index];
        const Rect row =
            Rect::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()});
        const bool isPointed = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                               row.contains(ImGui::GetIO().MousePos);
        const float tools = buttonWidth(icon::kPin, "") * (isPointed ? 4.0F : node.pinned ? 1.0F : 0.0F);
        ImGui::PushID(static_cast<int>(index));
        ImGui::SetCursorPosX(std::min(px(18) * static_cast<float>(node.level), row.width() / 3));
        ImGui::PushClipRect(row.min, {row.max.x - tools - px(4), row.max.y}, true);
        bool shown = !node.hidden;
        if (checkbox(0, node.title, shown)) outline.setHidden(index, !shown);
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        text(node.detail, color::kFaint, Face::Small);
        ImGui::PopClipRect();
        if (tools > 0) {
            ImGui::SetCursorScreenPos({row.max.x - tools, row.min.y});
            const auto tool = [](const char* symbol, const char* help) {
                const bool pressed = button(symbol, "", help, Look::Flat);
                ImGui::SameLine(0, 0);
                return pressed;
            };
            if (isPointed && tool(icon::kZoom, "Scroll to it")) session.scrollTarget = {.heading = index};
            if (isPointed && tool(icon::kMoveUp, "Move up")) outline.move(index, Outline::Move::Up);
            if (isPointed && tool(icon::kMoveDown, "Move down")) outline.move(index, Outline::Move::Down);
            if (button(icon::kPin, "", node.pinned ? "Unpin" : "Pin to the top", node.pinned ? Look::On : Look::Flat))
                outline.edit(index, [](NodeState& state) { state.pinned = !state.pinned; });
        }
        ImGui::PopID();
    }

    Focus focus_ = Focus::Keep;
    std::optional<unsigned> version_;
    std::vector<std::uint32_t> listed_;
};

void filterTracks(Context& context) { context.panels.open<TracksPanel>("tracks").startTyping(); }

}  // namespace

extern const PanelKind kTracksPanel =
    kindOf<TracksPanel>("tracks", "Tracks", icon::kTracks, Dock::Side,
                        {.inToolbar = true, .commands = {{"Filter the tracks", control('L'), filterTracks}}});

}  // namespace zs::ui
