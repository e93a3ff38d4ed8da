#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/analysis/memory.h"
#include "core/base/units.h"
#include "core/model/labels.h"
#include "ui/panels/filter_controls.h"
#include "ui/panels/flip.h"
#include "ui/panels/panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/list_table.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

struct Found {
    Allocations allocations;  ///< In the list's order.
    std::vector<AllocationNode> tree;
};

using AllocationSearch = std::tuple<AllocationQuery, HiddenTracks, SortOrder>;

Found find(const Trace& trace, const AllocationSearch& search, const std::stop_token& stop) {
    const auto& [query, hidden, order] = search;
    Found found{.allocations = findAllocations(trace, query, stop)};
    std::erase_if(found.allocations.indices, [&](std::size_t index) {
        const Allocation& made = trace.memoryPools[query.pool].allocations[index];
        if (hidden.contains(made.thread)) found.allocations.bytes -= made.size;
        return hidden.contains(made.thread);
    });
    found.tree = allocationTree(trace, found.allocations, stop);
    std::ranges::stable_sort(found.allocations.indices, {}, [&](std::size_t index) {
        const Allocation& made = trace.memoryPools[query.pool].allocations[index];
        const std::array<std::uint64_t, 5> keys{index, made.size, static_cast<std::uint64_t>(made.freed - made.time),
                                                made.address, raw(made.thread)};
        return order.descending ? ~keys[order.column] : keys[order.column];
    });
    return found;
}

std::string poolTitle(const Trace& trace, std::size_t pool) {
    const StringId name = trace.memoryPools[pool].name;
    return std::string(name == StringId::Empty ? "Default pool" : trace.strings[name]);
}

class MemoryPanel final : public Panel {
public:
    void draw(Context& context) override {
        if (context.trace.memoryPools.empty()) return placeholder("This trace records no allocations.");
        drawControls(context);
        // A new tree would unfold what the user has folded.
        const AllocationSearch search{query_, context.session.selection.hidden, order_};
        const auto& found = byStack_ ? context.derive(found_, search, find) : context.compute(found_, search, find);
        if (!found) return placeholder(found_.error());
        if (std::exchange(shown_, found) != found) {
            folded_.clear();
            unfold(found->tree);
        }
        ImGui::SameLine();
        textRight(formatCount(found->allocations.indices.size(), "allocation") + " · " +
                      formatBytes(found->allocations.bytes),
                  color::kMuted);
        if (byStack_) drawTree(context, found->tree);
        else drawList(context, found->allocations);
    }

private:
    void drawControls(Context& context) {
        constexpr std::array kLifetimes{"Never freed", "Alive at the end of", "Alive during", "Allocated in"};
        if (beginDropDown("Pool", poolTitle(context.trace, query_.pool), px(130), px(260))) {
            for (std::size_t pool = 0; pool < context.trace.memoryPools.size(); ++pool) {
                const std::string count = formatCount(context.trace.memoryPools[pool].allocations.size());
                if (link(static_cast<int>(pool), poolTitle(context.trace, pool), count, pool == query_.pool))
                    query_.pool = pool;
            }
            ImGui::EndCombo();
        }
        ImGui::SameLine();
        dropDown("Lifetime", kLifetimes, query_.lifetime);
        drawFilter(context.session);
        query_.range = context.session.filter().range;
        ImGui::SameLine();
        checkbox("By call stack", byStack_);
    }

    void drawList(Context& context, const Allocations& found) {
        const auto at = [&](std::size_t row) -> const Allocation& {
            return context.trace.memoryPools[found.pool].allocations[found.indices[row]];
        };
        constexpr std::array<ListColumn, 5> kColumns{
            {{"Allocated", 120}, {"Size", 80, true}, {"Lived", 90, true}, {"Address", 140}, {"Thread"}}};
        const auto clicked = list_.draw(
            "allocations", 0,
            {.columns = kColumns,
             .rows = found.indices.size(),
             .drawRow =
                 [&](std::size_t row) {
                     const Allocation& made = at(row);
                     ListTable::textCell(context.session.timeText(made.time));
                     ListTable::figureCell(formatBytes(made.size));
                     ListTable::figureCell(lifetimeText(made));
                     ListTable::textCell(fmt::format("{:#x}", made.address), color::kMuted);
                     ListTable::textCell(made.thread == TrackId::None ? "" : trackName(context.trace, made.thread),
                                         color::kMuted);
                 },
             .describe = [&](std::size_t row) { drawStackTooltip(context, at(row).stack); },
             .sort = &order_});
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
        constexpr std::array<ListColumn, 3> kColumns{{{"Function"}, {"Count", 80, true}, {"Bytes", 90, true}}};
        const auto clicked = tree_.draw(
            "allocation tree", 0,
            {.columns = kColumns, .rows = treeRows_.size(), .drawRow = [&](std::size_t row) {
                 const std::size_t index = treeRows_[row];
                 const AllocationNode& node = tree[index];
                 ListTable::nextCell();
                 ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(12) * static_cast<float>(std::min(node.depth, 40U)));
                 text(node.end == index + 1     ? "   "
                      : folded_.contains(index) ? icon::kCollapsed
                                                : icon::kExpanded,
                      color::kMuted);
                 ImGui::SameLine(0, px(2));
                 text(node.function == StringId::Empty ? "(no call stack)" : functionText(context, node.function));
                 ListTable::figureCell(formatCount(node.count));
                 ListTable::figureCell(formatBytes(node.bytes));
             }});
        if (!clicked) return;
        flip(folded_, treeRows_[*clicked]);
        unfold(tree);
    }

    AllocationQuery query_;
    SortOrder order_;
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

extern const PanelKind kMemoryPanel{"memory",
                                    "Memory",
                                    icon::kMemory,
                                    Dock::Drawer,
                                    makePanel<MemoryPanel>,
                                    {.inToolbar = true, .appliesTo = hasAllocations}};

}  // namespace zs::ui
