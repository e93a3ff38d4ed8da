#include <array>
#include <cmath>

#include "ui/panels/calls/tree_source.h"
#include "ui/panels/calls/tree_table.h"
#include "ui/panels/links.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

class TreePanel final : public Panel {
public:
    void show(const Trace& trace, StringId name, std::optional<SampleSetId> set) {
        narrowTo(name);
        source_.use(trace, set ? CallSource::Samples : CallSource::Time, set.value_or(SampleSetId()));
    }
    void showBottomUp(const Trace& trace, CallSource source) {
        narrowTo(std::nullopt);
        direction_ = Direction::Callers;
        source_.use(trace, source);
    }

    void draw(Context& context) override {
        const std::shared_ptr<const CallTree> tree = source_.draw(context);
        drawModes();
        drawActions(context);
        if (!tree) return placeholder(source_.waitText());
        if (!name_) return keep(tables_[0].draw(context, tree, direction_, std::nullopt));

        const float half = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
        for (const Direction side : {Direction::Callers, Direction::Callees}) {
            TreeTable& table = tables_[1 + raw(side)];
            beginRegion(side == Direction::Callers ? "callers" : "callees", {half, ImGui::GetContentRegionAvail().y});
            const TreeTable::Row* row = table.draw(context, tree, side, name_);
            if (table.takeClick()) keep(row);
            ImGui::EndChild();
            ImGui::SameLine();
        }
    }

private:
    void narrowTo(std::optional<StringId> name) {
        name_ = name;
        chosen_.reset();
    }

    void keep(const TreeTable::Row* row) { chosen_ = row != nullptr ? std::optional(*row) : std::nullopt; }

    void drawModes() {
        for (const Direction direction : {Direction::Callees, Direction::Callers}) {
            const bool isDown = direction == Direction::Callees;
            sameLineIfFits(px(isDown ? 170 : 80), px(isDown ? 12 : 2));
            if (!button("", isDown ? tr("Top-down") : tr("Bottom-up"),
                        isDown ? tr("From the outermost calls to their callees")
                               : tr("From each name, most self time first, to its callers"),
                        !name_ && direction_ == direction ? Look::On : Look::Flat))
                continue;
            direction_ = direction;
            narrowTo(std::nullopt);
        }
    }

    void drawActions(Context& context) {
        if (!chosen_ || chosen_->branch.key.thread != TrackId::None) return;
        const TreeTable::Row row = *chosen_;
        if (name_ != row.branch.key.name && nextButton(icon::kTree, tr("Callers and callees"),
                                                       tr("Of the selected name, wherever it is called"), Look::Flat))
            narrowTo(row.branch.key.name);
        if (row.branch.site != SiteId::None && context.trace.zoneCount > 0 &&
            nextButton(icon::kSearch, tr("Find all"), tr("Open Find zone on the selected name"), Look::Flat))
            findSite(context, row.branch.site);
        source_.drawActionsFor(context, row.branch.key.name, row.branch.site, false);
        for (const StringId origin : row.origins) {
            if (originLink(context.trace, origin)) narrowTo(origin);
        }
    }

    TreeSource source_;
    Direction direction_ = Direction::Callees;
    std::optional<StringId> name_;
    std::array<TreeTable, 3> tables_;  // the whole tree; one name's callees; its callers
    std::optional<TreeTable::Row> chosen_;
};

}  // namespace

extern const PanelKind kTreePanel =
    kindOf<TreePanel>("tree", translatable("Call tree"), icon::kTree, Dock::Drawer, {.sumsZones = true});

void showBottomUp(const Context& context, CallSource source) {
    context.panels.open<TreePanel>("tree").showBottomUp(context.trace, source);
}

void showCalls(const Context& context, StringId name, std::optional<SampleSetId> set) {
    context.panels.open<TreePanel>("tree").show(context.trace, name, set);
}

}  // namespace zs::ui
