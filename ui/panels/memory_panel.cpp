
#include <algorithm>
#include <array>
#include <set>

#include "core/base/units.h"
#include "core/report/tables.h"
#include "ui/panels/filter_controls.h"
#include "ui/panels/flip.h"
#include "ui/panels/links.h"
#include "ui/panels/panel.h"
#include "ui/panels/sorted_rows.h"
#include "ui/widgets/controls.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

struct Found {
    [[nodiscard]] report::ResultTable table(const Trace& trace) const {
        return report::allocationTable(trace, allocations);
    }

    Allocations allocations;
    std::vector<AllocationNode> tree;
};

using AllocationSearch = std::pair<AllocationQuery, HiddenTracks>;

Found find(const Trace& trace, const AllocationSearch& search, const std::stop_token& stop) {
    const AllocationQuery& query = search.first;
    const HiddenTracks& hidden = search.second;
    Found found{.allocations = findAllocations(trace, query, stop)};
    std::erase_if(found.allocations.indices, [&](std::size_t index) {
        const Allocation& made = trace.memoryPools[query.pool].allocations[index];
        if (hidden.contains(made.thread)) found.allocations.bytes -= made.size;
        return hidden.contains(made.thread);
    });
    found.tree = allocationTree(trace, found.allocations, stop);
    return found;
}

std::string poolTitle(const Trace& trace, std::size_t pool) {
    const StringId name = trace.memoryPools[pool].name;
    return std::string(name == StringId::Empty ? tr("Default pool") : trace.strings[name]);
}

class MemoryPanel final : public Panel {
public:
    void takeOver(Panel& earlier) override {
        const auto& own = dynamic_cast<MemoryPanel&>(earlier);
        query_.lifetime = own.query_.lifetime;
        byStack_ = own.byStack_;
    }

    void draw(Context& context) override {
        if (context.trace.memoryPools.empty()) return placeholder(tr("This trace records no allocations."));
        drawControls(context);
        // A new tree would unfold what the user has folded.
        const AllocationSearch search{query_, context.session.selection.hidden};
        const auto& found = byStack_ ? context.derive(found_, search, find) : context.compute(found_, search, find);
        if (!found) return placeholder(found_.error());
        if (std::exchange(shown_, found) != found) {
            folded_.clear();
            unfold(found->tree);
        }
        sameLineIfFits(px(150));
        ImGui::AlignTextToFramePadding();
        textRight(
            tr.counted(found->allocations.indices.size(), "allocation") + " · " + formatBytes(found->allocations.bytes),
            color::kMuted);
        if (byStack_) drawTree(context, found->tree);
        else if (const auto* sorted = sorted_.get(context, found)) drawList(context, *sorted);
        else placeholder(sorted_.errorOr(""));
    }

private:
    void drawControls(Context& context) {
        constexpr std::array kLifetimes{translatable("Never freed"), translatable("Alive at the end of"),
                                        translatable("Alive during"), translatable("Allocated in")};
        if (beginDropDown("Pool", poolTitle(context.trace, query_.pool), px(130), px(260))) {
            for (std::size_t pool = 0; pool < context.trace.memoryPools.size(); ++pool) {
                const std::string count = formatCount(context.trace.memoryPools[pool].allocations.size());
                if (link(static_cast<int>(pool), poolTitle(context.trace, pool), count, pool == query_.pool))
                    query_.pool = pool;
            }
            ImGui::EndCombo();
        }
        sameLineIfFits(px(170));
        dropDown("Lifetime", kLifetimes, query_.lifetime);
        drawFilter(context.session);
        query_.range = context.session.filter().range;
        sameLineIfFits(px(110));
        checkbox(tr("By call stack"), byStack_);
        if (nextButton(icon::kTree, tr("Bottom-up"),
                       tr("From the functions that allocate to their callers, for all pools"), Look::Flat))
            showBottomUp(context, query_.lifetime == Lifetime::MadeDuring ? CallSource::Allocated : CallSource::InUse);
    }

    void drawList(Context& context, const SortedRows<Found>::Result& sorted) {
        const Allocations& found = sorted.data->allocations;
        const auto at = [&](std::size_t row) {
            return context.trace.memoryPools[found.pool].allocations[found.indices[row]];
        };
        const auto drawLifetime = [&](std::size_t row) { textRight(lifetimeText(at(row))); };
        const std::vector<ListColumn> columns{{"ts_ns", 120},
                                              {"size", 80},
                                              {"dur_ns", 90, drawLifetime},
                                              mutedColumn("address", 140),
                                              mutedColumn("thread")};
        const auto describe = [&](std::size_t row) { drawStackTooltip(context, at(row).stack); };
        const auto clicked = list_.draw(
            "allocations", 0, {sorted.data->table(context.trace), columns, {}, describe, sorted.rows, &sorted_.order});
        if (!clicked) return;
        const Allocation& made = at(*clicked);
        const auto zone =
            made.thread == TrackId::None ? std::nullopt : context.trace.innermostAt(made.thread, made.time);
        if (zone) context.session.goTo(*zone);
        else context.session.camera.centerOn(made.time);
    }

    void unfold(const std::vector<AllocationNode>& tree) {
        treeRows_.clear();
        for (std::size_t node = 0; node < tree.size(); node = folded_.contains(node) ? tree[node].end : node + 1)
            treeRows_.push_back(node);
    }

    void drawTree(Context& context, const std::vector<AllocationNode>& tree) {
        const auto drawName = [&](std::size_t row) {
            const AllocationNode& node = tree[row];
            ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(12) * static_cast<float>(std::min(node.depth, 40U)));
            text(node.end == row + 1     ? "   "
                 : folded_.contains(row) ? icon::kCollapsed
                                         : icon::kExpanded,
                 color::kMuted);
            ImGui::SameLine(0, px(2));
            text(node.function == StringId::Empty ? tr("(no call stack)") : functionText(context, node.function));
        };
        const auto clicked = tree_.draw("allocation tree", 0,
                                        {.table = report::allocationTreeTable(context.trace, tree),
                                         .columns = {{"name", 0, drawName}, {"count", 80}, {"size", 90}},
                                         .rows = treeRows_});
        if (!clicked) return;
        flip(folded_, *clicked);
        unfold(tree);
    }

    AllocationQuery query_;
    SortedRows<Found> sorted_{{"ts_ns"}, true};
    bool byStack_ = false;
    Computed<AllocationSearch, Found> found_;
    std::shared_ptr<const Found> shown_;
    std::set<std::size_t> folded_;
    std::vector<std::size_t> treeRows_;
    ListTable list_;
    ListTable tree_;
};

bool hasAllocations(const Trace& trace) { return !trace.memoryPools.empty(); }

}  // namespace

extern const PanelKind kMemoryPanel =
    kindOf<MemoryPanel>("memory", translatable("Memory"), icon::kMemory, Dock::Drawer, {.appliesTo = hasAllocations});

}  // namespace zs::ui
