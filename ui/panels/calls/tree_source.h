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
    [[nodiscard]] std::string_view waitText() const { return tree_.errorOr("Building the tree…"); }
    void use(CallSource source) { wanted_ = source; }

private:
    std::optional<CallTreeQuery> query_;
    std::optional<CallSource> wanted_;
    Computed<std::pair<CallTreeQuery, Filter>, CallTree> tree_;
};

ImU32 callColor(const Trace& trace, CallKey key, SiteId site);
/// Such as `3 calls`.
std::string callCountText(const Trace& trace, const CallTree& tree, std::uint64_t count);

}  // namespace zs::ui
