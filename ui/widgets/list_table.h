#pragma once

#include <functional>
#include <optional>
#include <span>

#include "core/report/result_table.h"
#include "ui/widgets/text.h"

namespace zs::ui {

/// How to show one column of a result table.
struct ListColumn {
    std::string key;  ///< If the table has no such column, it is left out.
    float width = 0;  ///< Before scaling; 0 takes a share of what is left.
    std::function<void(std::size_t)> draw;  ///< Draws a row's cell, in the place of its plain text.
    std::string title;  ///< In the place of the table's own.
    bool isMuted = false;
    double fullBar = 0;  ///< If set, each figure has a bar behind it, which this value fills.
    std::optional<bool> isFigure;  ///< Aligned right, and sorted largest first. By default its type says.
};

inline ListColumn mutedColumn(std::string key, float width = 0) {
    return {.key = std::move(key), .width = width, .isMuted = true};
}

struct SortOrder {
    std::string key;
    bool descending = false;

    bool operator==(const SortOrder&) const = default;
};

/// Draws the visible rows of a result table of any size. A right-click copies or exports it, with all its columns.
/// Rows go by their numbers in that table, whatever order they are shown in.
class ListTable {
public:
    struct Contents {
        report::ResultTable table;
        std::vector<ListColumn> columns;
        std::function<bool(std::size_t)> isSelected;
        std::function<void(std::size_t)> describe;  ///< Called for the row under the pointer.
        std::optional<std::span<const std::size_t>> rows;  ///< Those to show, in order; by default all.
        SortOrder* sort = nullptr;  ///< If set, a click on a title changes it.
    };

    /// Fills the width and `height`, or all that is left if that is 0. Returns the row that was clicked.
    std::optional<std::size_t> draw(const char* id, float height, Contents contents);
    /// Brings a place in the list into view.
    void reveal(std::size_t place) { reveal_ = place; }
    void scrollToTop() { top_ = 0; }

    /// The height of a list of so many rows, of which no more than `most` show at a time.
    static float heightFor(std::size_t rows, std::size_t most);

private:
    double top_ = 0;
    std::optional<std::size_t> reveal_;
};

}  // namespace zs::ui
