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
    /// Those samples, or else the zones.
    void use(const Trace& trace, std::optional<SampleSetId> set);

private:
    using Key = std::pair<CallTreeQuery, Filter>;

    static CallTree build(const Trace& trace, const Key& key, const std::stop_token& stop);
    CallTreeQuery& queryFor(const Trace& trace);
    void drawMeasures(const Trace& trace);

    std::optional<CallTreeQuery> query_;  // with no filter
    Computed<Key, CallTree> tree_;
};

ImU32 callColor(const Trace& trace, CallKey key, SiteId site);
/// `Queued by` a function, after the last item. Returns whether it was clicked.
bool originLink(const Trace& trace, StringId origin);
/// Such as `3 calls`.
std::string callCountText(const CallTree& tree, std::uint64_t count);

}  // namespace zs::ui
