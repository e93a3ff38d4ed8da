#pragma once

#include <set>

#include "core/report/tables.h"
#include "ui/context.h"
#include "ui/widgets/list_table.h"

namespace zs::ui {

/// A call tree as rows that open, downward to callees or upward to callers.
class TreeTable {
public:
    using Path = std::vector<CallKey>;
    /// Its branch has no members.
    struct Row : report::CallRow {
        std::size_t parent = 0;
        NodeIndex node = 0;  ///< The first that the branch stands for.
        bool opens = false;
        bool isOpen = false;
    };

    /// With a `name`, that is the only first row. Fills the space that is left, and returns the row that is selected.
    const Row* draw(Context& context, const std::shared_ptr<const CallTree>& tree, Direction direction,
                    std::optional<StringId> name);
    /// The node of the row that was clicked in the last draw(), if any.
    std::optional<NodeIndex> takeClick() { return std::exchange(clicked_, std::nullopt); }

private:
    struct View {
        std::shared_ptr<const CallTree> tree;
        Direction direction{};
        std::optional<StringId> name;
        std::set<Path> flipped;  // opened or closed by the user
        bool operator==(const View&) const = default;
    };
    struct Listing {
        View view;
        std::vector<Row> rows;

        [[nodiscard]] Path pathOf(std::size_t row) const;
    };

    static Listing list(const View& view, const std::stop_token& stop);

    View view_;
    Computed<View, Listing> listing_;
    Path selected_;
    std::shared_ptr<const Listing> shown_;
    std::optional<std::size_t> selectedRow_;
    std::optional<NodeIndex> clicked_;
    ListTable table_;
};

}  // namespace zs::ui
