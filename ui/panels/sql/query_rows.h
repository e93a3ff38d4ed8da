#pragma once

#include "ui/context.h"
#include "ui/panels/sql/query_result.h"
#include "ui/widgets/list_table.h"

namespace zs::ui {

/// A query's rows. A click on one goes to its slice or its time.
class QueryRows {
public:
    /// Call when there is a new result.
    void reset(const QueryResult& result);
    void draw(Context& context, const QueryResult& result);

private:
    struct Layout {
        float width;  // before scaling
        bool isFigure;
    };

    std::vector<Layout> layout_;
    std::size_t firstColumn_ = 0;
    std::optional<std::size_t> selected_;
    ListTable list_;
};

}  // namespace zs::ui
