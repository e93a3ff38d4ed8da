#include "ui/panels/panels.h"
#include "ui/panels/track_list.h"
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
        textField(tr("Filter tracks: word, -word"), filter, ImGui::GetContentRegionAvail().x,
                  std::exchange(focus_, Focus::Keep));
        outline.setFilter(filter);
        if (button("", filter.empty() ? tr("Show all") : tr("Show these"))) outline.setAllHidden(false);
        ImGui::SameLine();
        if (button("", filter.empty() ? tr("Hide all") : tr("Hide these"))) outline.setAllHidden(true);
        for (const bool fold : {true, false}) {
            sameLineIfFits(buttonWidth("", tr("Unfold")));
            if (!button("", fold ? tr("Fold") : tr("Unfold"), tr("Every process"))) continue;
            for (const std::uint32_t node : outline.childrenOf(std::nullopt))
                outline.edit(node, [&](NodeState& state) { state.collapsed = fold; });
        }
        sameLineIfFits(px(100));
        numberField(tr("Depth"), context.options.depthLimit, 0, INT32_MAX,
                    tr("Rows of zones to draw for each track; 0 for all"));
        list_.draw(context.session, ImGui::GetContentRegionAvail().y);
    }

private:
    Focus focus_ = Focus::Keep;
    TrackList list_;
};

void filterTracks(Context& context) { context.panels.open<TracksPanel>("tracks").startTyping(); }

}  // namespace

extern const PanelKind kTracksPanel =
    kindOf<TracksPanel>("tracks", translatable("Tracks"), icon::kTracks, Dock::Side,
                        {.commands = {{translatable("Filter the tracks"), control('L'), filterTracks}}});

}  // namespace zs::ui
