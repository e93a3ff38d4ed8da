#pragma once

#include "app/table.h"

namespace zs::app {

/// Text that Markdown shows as it is: no emphasis, link, mention or end of a cell.
std::string markdownText(std::string_view text);
/// Without the columns that have no values. Times are counted from `origin`.
void printMarkdownTable(std::ostream& out, const ResultTable& table, Nanos origin);

}  // namespace zs::app
