#pragma once

#include "core/analysis/compare/compare.h"
#include "ui/panels/sorted_rows.h"

namespace zs::ui {

ImU32 verdictColor(Verdict verdict);

struct Changes : Comparison {
    /// That of `zonescope diff`, and the change in each of the other figures.
    [[nodiscard]] report::ResultTable table(const Trace& /*open*/) const;
};

/// A row for each name, with the change in each of its figures.
class ChangeTable {
public:
    /// Fills the space that is left. Returns the name that is selected, which is the first until one is clicked.
    const NameChange* draw(Context& context, const std::shared_ptr<const Changes>& changes, const std::string& words);

private:
    SortedRows<Changes> sorted_{{"verdict"}, true};
    std::optional<std::pair<std::string, bool>> selected_;  // a name, and whether it is that of frames
    ListTable table_;
};

}  // namespace zs::ui
