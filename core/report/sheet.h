#pragma once

#include "core/report/result_table.h"

namespace zs::report {

/// Writes a table for a spreadsheet, a line at a time: numbers with every digit, and text that cannot run as a formula.
struct Sheet {
    enum class Form : std::uint8_t {
        Csv,  ///< RFC 4180.
        CsvOnTerminal,  ///< A row keeps to one line, which ends in a plain line feed.
        Tabs,  ///< The same with tabs between the cells, for the clipboard.
    };
    Form form = Form::Csv;
    Nanos origin = 0;  ///< Times are counted from here.

    [[nodiscard]] std::string keys(const ResultTable& table) const;
    /// Each with its unit: `Total (ns)`.
    [[nodiscard]] std::string titles(const ResultTable& table) const;
    [[nodiscard]] std::string row(const ResultTable& table, std::size_t number) const;
};

}  // namespace zs::report
