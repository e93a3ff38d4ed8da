#pragma once

#include <functional>
#include <optional>
#include <span>

#include "ui/widgets/text.h"

namespace zs::ui {

struct ListColumn {
    const char* title;
    float width = 0;  ///< Before scaling; 0 takes a share of what is left.
    bool isFigure = false;  ///< Aligned right, and sorted largest first.
};

struct SortOrder {
    std::size_t column = 0;
    bool descending = false;
    bool operator==(const SortOrder&) const = default;
};

/// A table of any number of rows, of which it draws only the visible ones.
class ListTable {
public:
    struct Contents {
        std::span<const ListColumn> columns;
        std::size_t rows = 0;
        /// Draws one row, calling nextCell() before each cell.
        std::function<void(std::size_t)> drawRow;
        std::function<bool(std::size_t)> isSelected;
        std::function<void(std::size_t)> describe;  ///< Called for the row under the pointer.
        SortOrder* sort = nullptr;  ///< If set, a click on a title changes it.
    };

    /// Fills the width and `height`, or all that is left if that is 0. Returns the row that was clicked.
    std::optional<std::size_t> draw(const char* id, float height, const Contents& contents);
    /// Brings a row into view.
    void reveal(std::size_t row) { reveal_ = row; }
    void scrollToTop() { top_ = 0; }

    static float heightFor(std::size_t rows);
    static void nextCell();
    static void figureCell(std::string_view value, ImU32 color = color::kText);
    static void textCell(std::string_view value, ImU32 color = color::kText);

private:
    std::optional<std::size_t> drawRows(const Contents& contents, std::size_t visible) const;

    double top_ = 0;
    std::optional<std::size_t> reveal_;
};

}  // namespace zs::ui
