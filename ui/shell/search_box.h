#pragma once

#include "core/analysis/search.h"
#include "ui/session.h"

namespace zs::ui {

/// The one search over tracks, zones and messages, with its count and its steps.
class SearchBox {
public:
    static float width();
    void draw(Session& session, Workers& workers);

private:
    struct Found {
        std::vector<std::uint32_t> nodes;
        SearchHits events;

        [[nodiscard]] std::size_t size() const { return nodes.size() + events.hits.size(); }
    };

    void update(Session& session, Workers& workers);
    void step(Session& session, bool forward);
    void drawCount() const;

    std::string text_;
    std::shared_ptr<const std::vector<std::string>> titles_;  // of the outline, for the job to read
    Computed<std::string, Found> computed_;
    std::shared_ptr<const Found> found_;
    std::string foundText_;
    unsigned revision_ = 0;
    std::optional<std::size_t> at_;
    bool refocus_ = false;
};

}  // namespace zs::ui
