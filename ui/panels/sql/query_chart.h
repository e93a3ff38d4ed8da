#pragma once

#include "ui/panels/sql/query_result.h"

namespace zs::ui {

/// One column of numbers, as bars.
struct Chart {
    enum class Kind : std::uint8_t { None, Bars, Histogram };
    struct Bar {
        std::string label;
        double value = 0;
    };

    Kind kind = Kind::None;
    std::size_t column = 0;
    std::vector<Bar> bars;  ///< One for each row that has a number, or for each range of values.
    std::size_t leftOut = 0;  ///< The rows that have no number.
    double lowest = 0;  ///< Of the bars, and 0.
    double highest = 0;
    std::array<std::string, 2> ends;  ///< Of a histogram's axis.
    bool isTime = false;  ///< The bars are nanoseconds.
};

/// Those that hold a number in some row.
std::vector<std::size_t> numericColumns(const QueryResult& result);
Chart chartOf(const QueryResult& result, Chart::Kind kind, std::size_t column);
/// It fills the space that is left.
void drawChart(const Chart& chart);

}  // namespace zs::ui
