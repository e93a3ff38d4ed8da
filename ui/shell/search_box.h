#pragma once

#include "core/analysis/search.h"
#include "ui/context.h"
#include "ui/widgets/controls.h"

namespace zs::ui {

/// The one search over tracks, zones and messages, with its count and its steps.
class SearchBox {
public:
    void draw(Context& context);
    void focus() { focus_ = Focus::SelectAll; }
    /// Goes to the next hit or the previous one, once the search has ended.
    void step(bool forward) { step_ = forward; }

private:
    struct Found {
        std::vector<std::uint32_t> nodes;
        SearchHits events;

        [[nodiscard]] std::size_t size() const { return nodes.size() + events.hits.size(); }
    };

    void update(const Context& context);
    void goToHit(Context& context, bool forward);
    void drawCount() const;

    std::string text_;
    std::shared_ptr<const std::vector<std::string>> titles_;  // of the outline, for the job to read
    Computed<std::string, Found> computed_;
    std::shared_ptr<const Found> found_;
    std::string foundText_;
    unsigned revision_ = 0;
    std::optional<std::size_t> at_;
    std::optional<bool> step_;
    Focus focus_ = Focus::Keep;
};

}  // namespace zs::ui
