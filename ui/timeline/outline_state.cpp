// What the user does to the outline: folding, hiding, pinning, moving and filtering.
#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "core/analysis/text_match.h"
#include "ui/timeline/outline.h"

namespace zs::ui {

void Outline::grow(const Trace& trace) {
    Outline later(trace, byWork_);
    later.version_ = version_;
    later.restore(changedStates());
    later.setFilter(filter_);
    later.isolate(isolated_);
    *this = std::move(later);
}

void Outline::edit(std::uint32_t node, const std::function<void(NodeState&)>& change) {
    change(nodes_[node]);
    ++version_;
}

void Outline::setHidden(std::uint32_t node, bool hidden) {
    for (std::uint32_t index = node; index < nodes_[node].end; ++index) nodes_[index].hidden = hidden;
    for (; !hidden && nodes_[node].level > 0; node = nodes_[node].parent) nodes_[nodes_[node].parent].hidden = false;
    ++version_;
}

void Outline::setAllHidden(bool hidden) {
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        if (filter_.empty() ? nodes_[node].level == 0 : matches_[node]) setHidden(node, hidden);
    }
}

void Outline::hideAllBut(std::uint32_t node) {
    for (OutlineNode& each : nodes_) each.hidden = true;
    setHidden(node, false);
}

void Outline::reveal(std::uint32_t node) {
    if (node >= nodes_.size()) return;
    if (!passesFilter(node)) clearFilter();
    if (nodes_[node].hidden) setHidden(node, false);
    for (;; node = nodes_[node].parent) {
        version_ += nodes_[node].collapsed || nodes_[node].hidden ? 1 : 0;
        nodes_[node].collapsed = nodes_[node].hidden = false;
        if (nodes_[node].level == 0) return;
    }
}

std::optional<std::uint32_t> Outline::shownParentOf(std::uint32_t node) const {
    if (nodes_[node].level == 0) return std::nullopt;
    const std::uint32_t parent = nodes_[node].parent;
    return nodes_[node].lifted && nodes_[parent].kind == OutlineNode::Kind::Quiet ? shownParentOf(parent) : parent;
}

std::vector<std::uint32_t> Outline::childrenOf(std::optional<std::uint32_t> parent) const {
    std::vector<std::uint32_t> children;
    for (std::uint32_t node = parent ? *parent + 1 : 0; node < (parent ? nodes_[*parent].end : nodes_.size());
         node = nodes_[node].end) {
        if (!nodes_[node].lifted || shownParentOf(node) == parent) children.push_back(node);
        for (std::uint32_t quiet = node + 1; nodes_[node].kind == OutlineNode::Kind::Quiet && quiet < nodes_[node].end;
             quiet = nodes_[quiet].end) {
            if (nodes_[quiet].lifted) children.push_back(quiet);
        }
    }
    std::ranges::stable_sort(children, {}, [&](std::uint32_t node) { return nodes_[node].rank; });
    return children;
}

void Outline::visit(std::optional<std::uint32_t> parent, const std::function<bool(std::uint32_t)>& enter) const {
    for (const std::uint32_t node : childrenOf(parent)) {
        if (enter(node) && nodes_[node].end > node + 1) visit(node, enter);
    }
}

void Outline::move(std::uint32_t node, Move where) {
    if (where == Move::Top && nodes_[node].level > 0 && nodes_[nodes_[node].parent].kind == OutlineNode::Kind::Quiet)
        nodes_[node].lifted = true;
    ++version_;
    std::vector<std::uint32_t> siblings = childrenOf(shownParentOf(node));
    std::erase_if(siblings,
                  [&](std::uint32_t each) { return each != node && (nodes_[each].hidden || !passesFilter(each)); });
    const auto own = std::ranges::find(siblings, node);
    if (where == Move::Down ? own + 1 == siblings.end() : own == siblings.begin()) return;
    if (where == Move::Top) nodes_[node].rank = std::ranges::min(nodes_, {}, &OutlineNode::rank).rank - 1;
    else std::swap(nodes_[node].rank, nodes_[*(where == Move::Up ? own - 1 : own + 1)].rank);
}

void Outline::setFilter(const std::string& filter) {
    if (filter == filter_) return;
    filter_ = filter;
    isolated_.clear();
    applyFilter();
}

void Outline::isolate(std::vector<TrackId> tracks) {
    if (tracks == isolated_) return;
    isolated_ = std::move(tracks);
    applyFilter();
}

void Outline::clearFilter() {
    setFilter({});
    isolate({});
}

void Outline::applyFilter() {
    ++version_;
    const WordFilter words(filter_);
    matches_.assign(nodes_.size(), false);
    passes_.assign(nodes_.size(), false);
    // A node is matched with its headings, so that "browser main" finds one thread of one process.
    std::vector<std::string> paths;
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        const OutlineNode& own = nodes_[node];
        paths.resize(own.level);
        paths.push_back((paths.empty() ? "" : paths.back() + " ") +
                        (own.kind == OutlineNode::Kind::Quiet ? "" : own.title) + " " + own.identity);
        matches_[node] = isIsolating() ? own.kind == OutlineNode::Kind::Track &&
                                             std::ranges::count(isolated_, TrackId{own.subject}) > 0
                                       : words(paths.back());
        for (std::uint32_t above = node; matches_[node] && !passes_[above];
             above = nodes_[above].level == 0 ? above : nodes_[above].parent)
            passes_[above] = true;
    }
    // A heading that matches only until a "-word" meets its children is no reason to hide or show them all.
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        for (std::uint32_t above = node; !matches_[node] && nodes_[above].level > 0;)
            matches_[above = nodes_[above].parent] = false;
    }
}

std::vector<std::string> Outline::keys() const {
    std::vector<std::string> keys;
    std::unordered_map<std::string, int> seen;
    for (const OutlineNode& node : nodes_) {
        // Not by id, which is another in each recording of a program, nor by whether it is quiet.
        const bool isQuiet = node.level > 0 && nodes_[node.parent].kind == OutlineNode::Kind::Quiet;
        const OutlineNode& child = isQuiet ? nodes_[node.parent] : node;
        const std::string key =
            (child.level == 0 ? "" : keys[child.parent] + "/") + (node.key.empty() ? node.title : node.key);
        keys.push_back(++seen[key] == 1 ? key : fmt::format("{} #{}", key, seen[key]));
    }
    return keys;
}

std::map<std::string, NodeState> Outline::changedStates() const {
    std::map<std::string, NodeState> states = absent_;
    std::vector<std::string> all;
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
        if (firstStates_[node] == nodes_[node]) continue;
        if (all.empty()) all = keys();
        states[all[node]] = static_cast<const NodeState&>(nodes_[node]);
    }
    return states;
}

void Outline::fitRanks(std::vector<std::uint32_t> siblings) {
    // A node's first rank is its index, and moving only swaps ranks or gives one below 0.
    const auto rankOf = [&](std::uint32_t node) { return nodes_[node].rank; };
    const auto fits = [&](std::uint32_t node) {
        return rankOf(node) < 0 ||
               std::ranges::binary_search(siblings, rankOf(node), {}, [](std::int64_t own) { return own; });
    };
    if (std::ranges::all_of(siblings, fits)) return;
    std::erase_if(siblings, [&](std::uint32_t node) { return rankOf(node) < 0; });
    const std::vector<std::uint32_t> ranks = siblings;
    std::ranges::stable_sort(siblings, {}, rankOf);
    for (std::size_t place = 0; place < siblings.size(); ++place) nodes_[siblings[place]].rank = ranks[place];
}

void Outline::restore(std::map<std::string, NodeState> states) {
    const std::vector<std::string> all = states.empty() ? std::vector<std::string>() : keys();
    std::map<std::optional<std::uint32_t>, std::vector<std::uint32_t>> restored;
    for (std::uint32_t node = 0; node < all.size(); ++node) {
        const auto entry = states.extract(all[node]);
        if (!entry) continue;
        static_cast<NodeState&>(nodes_[node]) = entry.mapped();
        if (nodes_[node].rank < 0 && nodes_[node].level > 0 &&
            nodes_[nodes_[node].parent].kind == OutlineNode::Kind::Quiet)
            nodes_[node].lifted = true;
        restored[shownParentOf(node)].push_back(node);
    }
    for (auto& entry : restored) fitRanks(std::move(entry.second));
    absent_ = std::move(states);
    ++version_;
}

}  // namespace zs::ui
