#pragma once

#include <imgui.h>

#include "core/analysis/calls/call_tree.h"
#include "ui/context.h"

namespace zs::ui {

/// The controls that say what a call tree is built from, and the tree.
class TreeSource {
public:
    /// The latest tree; null before the first, or after an error().
    std::shared_ptr<const CallTree> draw(Context& context);
    [[nodiscard]] std::string_view waitText() const { return tree_.errorOr(tr("Building the tree…")); }
    void use(const Trace& trace, CallSource source, SampleSetId set = {});
    /// Buttons, or the items of a menu, for what can be done with a name of the latest tree.
    void drawActionsFor(const Context& context, StringId name, SiteId site, bool asMenu);

private:
    using Key = std::pair<CallTreeQuery, Filter>;

    static CallTree build(const Trace& trace, const Key& key, const std::stop_token& stop);
    CallTreeQuery& queryFor(const Trace& trace);
    void drawShape(const Context& context);

    std::optional<CallTreeQuery> query_;  // with no filter
    Computed<Key, CallTree> tree_;
};

/// A choice of what to measure, if there is one, and then stays on its line.
void drawMeasures(const Trace& trace, CallTreeQuery& query);
ImU32 callColor(const Trace& trace, CallKey key, SiteId site);
/// `Queued by` a function, after the last item. Returns whether it was clicked.
bool originLink(const Trace& trace, StringId origin);
/// Such as `3 calls`.
std::string callCountText(const CallTree& tree, std::uint64_t count);

}  // namespace zs::ui
