
#include <cmath>

#include "core/analysis/text_match.h"
#include "core/base/error.h"
#include "core/base/units.h"
#include "ui/panels/calls/flame_view.h"
#include "ui/panels/calls/tree_source.h"
#include "ui/panels/calls/tree_table.h"
#include "ui/panels/links.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

struct Hits {
    std::vector<bool> byName;
    Nanos total = 0;  ///< Hits inside hits add nothing.

    /// A live capture may have gained names since the search.
    [[nodiscard]] bool has(StringId name) const { return raw(name) < byName.size() && byName[raw(name)]; }
};

using TreeSearch = std::pair<std::shared_ptr<const CallTree>, std::string>;

Hits findHits(const Trace& trace, const TreeSearch& search, const std::stop_token& stop) {
    const CallTree& tree = *search.first;
    const TextMatcher matches({.text = search.second});
    Hits hits{std::vector<bool>(trace.strings.size())};
    std::vector<bool> tried(trace.strings.size());
    for (NodeIndex index = 1, coveredUpTo = 0; index < tree.nodes.size(); ++index) {
        throwIfStopped(stop);
        const CallNode& node = tree.nodes[index];
        const std::size_t name = raw(node.key.name);
        if (!tried[name]) hits.byName[name] = matches(trace.strings[node.key.name]);
        tried[name] = true;
        if (!hits.byName[name] || index < coveredUpTo) continue;
        hits.total = addDurations(hits.total, node.total);
        coveredUpTo = node.end;
    }
    return hits;
}

class FlamePanel final : public Panel {
public:
    void takeOver(Panel& earlier) override {
        const auto& own = dynamic_cast<FlamePanel&>(earlier);
        search_ = own.search_;
    }

    void draw(Context& context) override {
        const Trace& trace = context.trace;
        const std::shared_ptr<const CallTree> tree = source_.draw(context);
        sameLineIfFits(px(150));
        textField(tr("Search"), search_, px(150));
        if (!tree) return placeholder(source_.waitText());
        const Hits* hits = drawHits(context, tree);
        if (tree == shown_) drawActions(context, *tree);
        shown_ = tree;

        // Without times there is no timeline to speak of, so the table is under the graph.
        const bool hasTable = tree->set && !tree->set->hasTimes;
        const ImVec2 room = ImGui::GetContentRegionAvail();
        beginRegion("flame region", {room.x, std::round(room.y * (!hasTable                ? 1
                                                                  : tree->set->countsCalls ? 0.42F
                                                                                           : 0.6F))});
        flame_.draw(
            context, trace, tree, {.color = [&](NodeIndex index) {
                const CallNode& node = tree->nodes[index];
                const ImU32 own = callColor(trace, node.key, node.site);
                return hits == nullptr ? own : hits->has(node.key.name) ? color::kLit : mix(own, color::kCanvas, 160);
            }});
        ImGui::EndChild();
        drawMenu(context, *tree);
        if (hasTable) drawTable(context, tree);
    }

private:
    const Hits* drawHits(Context& context, const std::shared_ptr<const CallTree>& tree) {
        if (search_.empty()) return nullptr;
        const auto& hits = context.derive(hits_, {tree, search_}, findHits);
        if (!hits) return nullptr;
        ImGui::SameLine();
        text(tr("{} matches", formatPercent(hits->total, tree->nodes[0].total)), color::kHighlight);
        return hits.get();
    }

    void drawActions(Context& context, const CallTree& tree) {
        const NodeIndex zoomed = flame_.zoomed();
        const CallNode& node = tree.nodes[zoomed];
        if (zoomed != 0 && nextButton(icon::kFit, tr("Zoom out"), tr("Show all calls again"), Look::Flat))
            flame_.zoomTo(0);
        if (node.site != SiteId::None && !tree.set &&
            nextButton(icon::kSearch, tr("Find all"), tr("Open Find zone on the name that is zoomed to"), Look::Flat))
            findSite(context, node.site);
        if (node.key.name != StringId::Empty) source_.drawActionsFor(context, node.key.name, node.site, false);
        if (node.key.name != StringId::Empty && tree.query.source <= CallSource::Samples &&
            nextButton(icon::kTree, tr("Callers"), tr("List its callers and callees"), Look::Flat))
            showCalls(context, node.key.name, tree.set ? std::optional(tree.query.set) : std::nullopt);
        for (const StringId origin : originsOf(tree, {.members = {{zoomed, zoomed}}})) {
            const std::optional<NodeIndex> target = FlameView::nodeNamed(tree, origin);
            if (target && originLink(context.trace, origin)) flame_.zoomTo(*target);
        }
    }

    void drawMenu(const Context& context, const CallTree& tree) {
        if (const std::optional<NodeIndex> node = flame_.takeRightClick();
            node && tree.nodes[*node].key.name != StringId::Empty) {
            menuFor_ = tree.nodes[*node];
            ImGui::OpenPopup("call menu");
        }
        if (!beginMenu("call menu", px(330))) return;
        text(functionText(context, menuFor_.key.name), color::kMuted);
        source_.drawActionsFor(context, menuFor_.key.name, menuFor_.site, true);
        ImGui::EndPopup();
    }

    /// A click on a row zooms the graph to it.
    void drawTable(Context& context, const std::shared_ptr<const CallTree>& tree) {
        table_.draw(context, tree, Direction::Callees, std::nullopt);
        if (const auto clicked = table_.takeClick()) flame_.zoomTo(*clicked);
    }

    TreeSource source_;
    std::shared_ptr<const CallTree> shown_;
    FlameView flame_;
    CallNode menuFor_;
    TreeTable table_;
    std::string search_;
    Computed<TreeSearch, Hits> hits_;
};

}  // namespace

extern const PanelKind kFlamePanel = kindOf<FlamePanel>("flame", translatable("Flame graph"), icon::kFlame,
                                                        Dock::Drawer, {.shortcut = control('G'), .sumsZones = true});

}  // namespace zs::ui
