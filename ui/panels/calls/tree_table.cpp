#include "ui/panels/calls/tree_table.h"

#include <fmt/core.h>

#include "core/base/units.h"
#include "ui/panels/calls/tree_source.h"
#include "ui/panels/flip.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

namespace zs::ui {
namespace {

void drawNameCell(const Trace& trace, const TreeTable::Row& row) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::min(px(14) * static_cast<float>(row.depth), ImGui::GetContentRegionAvail().x * 0.6F));
    if (row.opens)
        drawText(*ImGui::GetWindowDrawList(), ImGui::GetCursorScreenPos(),
                 row.isOpen ? icon::kExpanded : icon::kCollapsed, color::kMuted);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(15));
    if (row.branch.key.thread == TrackId::None) swatch(callColor(trace, row.branch.key, row.branch.site));
    text(callTitle(trace, row.branch.key));
    if (row.branch.recursion > 0) {
        ImGui::SameLine();
        text(tr("recursion {} deep", row.branch.recursion), color::kFaint);
    }
    for (const StringId origin : row.origins) {
        ImGui::SameLine();
        text("← " + std::string(trace.strings[origin]), color::kFlow);
    }
}

}  // namespace

TreeTable::Path TreeTable::Listing::pathOf(std::size_t row) const {
    Path path(rows[row].depth + 1);
    for (auto key = path.rbegin(); key != path.rend(); ++key, row = rows[row].parent) *key = rows[row].branch.key;
    return path;
}

TreeTable::Listing TreeTable::list(const View& view, const std::stop_token& stop) {
    constexpr std::size_t kSmallTree = 40;
    const CallTree& tree = *view.tree;
    Listing listing{.view = view};
    std::vector<Branch> first = firstBranches(tree, view.name ? Direction::Callers : view.direction, stop);
    if (view.name) std::erase_if(first, [&](const Branch& branch) { return branch.key.name != *view.name; });
    std::vector<Row> waiting;
    const auto enqueue = [&](std::vector<Branch> branches, std::size_t depth, std::size_t parent) {
        for (; !branches.empty(); branches.pop_back()) waiting.push_back({{std::move(branches.back()), depth}, parent});
    };
    Path path;
    for (enqueue(std::move(first), 0, 0); !waiting.empty();) {
        Row& row = listing.rows.emplace_back(std::move(waiting.back()));
        waiting.pop_back();
        path.resize(row.depth);
        path.push_back(row.branch.key);
        // A small tree starts open, and a large one along the path that has most of the time.
        const Nanos above = row.depth == 0 ? tree.nodes[0].total : listing.rows[row.parent].branch.total;
        const bool isHot = row.depth < 12 && row.branch.total > above / 2;
        const bool startsOpen =
            view.name ? row.depth == 0
                      : view.direction == Direction::Callees && (tree.nodes.size() <= kSmallTree || isHot);
        row.opens = hasNextBranches(tree, row.branch, view.direction);
        row.isOpen = row.opens && startsOpen != view.flipped.contains(path);
        row.origins = originsOf(tree, row.branch);
        if (row.isOpen)
            enqueue(nextBranches(tree, row.branch, view.direction, stop), row.depth + 1, listing.rows.size() - 1);
        row.node = row.branch.members.front().reached;
        row.branch.members = std::vector<Branch::Member>();
    }
    return listing;
}

const TreeTable::Row* TreeTable::draw(Context& context, const std::shared_ptr<const CallTree>& tree,
                                      Direction direction, std::optional<StringId> name) {
    if (view_.direction != direction || view_.name != name) {
        view_ = {.direction = direction, .name = name};
        selected_.clear();
        table_.scrollToTop();
    }
    view_.tree = tree;
    const auto& listing = listing_.get(context.workers, view_, list);
    if (!listing || listing->view.direction != direction || listing->view.name != name) {
        placeholder(listing_.error());
        return nullptr;
    }
    const std::vector<Row>& rows = listing->rows;
    if (std::exchange(shown_, listing) != listing) {
        selectedRow_.reset();
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (rows[row].depth + 1 == selected_.size() && rows[row].branch.key == selected_.back() &&
                listing->pathOf(row) == selected_)
                selectedRow_ = row;
        }
    }
    if (rows.empty()) {
        placeholder(tr("There are no calls here."));
        return nullptr;
    }

    const CallTree& shownTree = *listing->view.tree;
    const bool areSamples = shownTree.countsSamples();
    const std::string unit = kSampleUnitNames[raw(shownTree.unit())];
    const std::array weights{"total_" + unit, "self_" + unit};
    const char* title = !name ? tr("Name") : direction == Direction::Callers ? tr("Callers") : tr("Callees");
    const auto drawName = [&](std::size_t row) { drawNameCell(context.trace, rows[row]); };
    const auto drawCount = [&](std::size_t row) {
        textRight(rows[row].branch.count == 0 ? "" : formatCount(rows[row].branch.count));
    };
    const auto whole = static_cast<double>(shownTree.nodes[0].total);
    std::vector<ListColumn> columns{
        {"name", 0, drawName, title},
        {"count", 62, drawCount,
         areSamples && shownTree.query.source < CallSource::Allocated ? tr(report::countTitleOf(*shownTree.set))
                                                                      : tr("Count")},
        {.key = weights[0], .width = 66, .fullBar = whole},
        {.key = weights[1], .width = 66, .fullBar = whole}};
    if (!areSamples && ImGui::GetContentRegionAvail().x >= px(700))
        columns.insert(columns.end(), {{"min_ns", 62}, {"mean_ns", 62}, {"max_ns", 62}});
    const auto rowAt = [&](std::size_t row) -> const report::CallRow& { return rows[row]; };
    const auto isSelected = [&](std::size_t row) { return row == selectedRow_; };
    const auto clicked = table_.draw(
        "calls", 0, {report::callTable(context.trace, {rows.size(), rowAt}, shownTree.unit()), columns, isSelected});
    if (clicked) {
        selected_ = listing->pathOf(selectedRow_.emplace(*clicked));
        if (rows[*clicked].opens) flip(view_.flipped, selected_);
        if (listing->view.tree == tree) clicked_ = rows[*clicked].node;
    }
    return selectedRow_ ? &rows[*selectedRow_] : nullptr;
}

}  // namespace zs::ui
