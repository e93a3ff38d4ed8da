#pragma once

#include "core/analysis/compare/compare.h"
#include "ui/context.h"
#include "ui/widgets/list_table.h"

namespace zs::ui {

ImU32 verdictColor(Verdict verdict);

/// A row for each name, with the change in each of its figures.
class ChangeTable {
public:
    /// Fills the space that is left. Returns the name that is selected, which is the first until one is clicked.
    const NameChange* draw(Context& context, const std::shared_ptr<const Comparison>& comparison,
                           const std::string& filter);

private:
    struct View {
        std::shared_ptr<const Comparison> comparison;
        std::string filter;
        SortOrder order;
        bool operator==(const View&) const = default;
    };
    struct Listing {
        View view;
        std::vector<const NameChange*> rows;
    };

    static Listing list(const View& view, const std::stop_token& stop);

    SortOrder order_{.column = 1};
    Computed<View, Listing> listing_;
    std::optional<std::pair<std::string, bool>> selected_;
    ListTable table_;
};

}  // namespace zs::ui
