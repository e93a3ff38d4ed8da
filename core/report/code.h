#pragma once

#include "core/analysis/source/code_costs.h"
#include "core/base/language.h"
#include "core/report/result_table.h"

namespace zs::report {

/// Row n is line n + 1. It has the lines that have a cost even if the text lacks them.
ResultTable sourceTable(const CodeCosts& costs, std::size_t file, const SourceText& text);
ResultTable assemblyTable(const CodeCosts& costs);
/// Why the text cannot be shown or trusted; empty if it can.
std::string remarkOn(const SourceText& text, std::string_view path, const Language& tr = {});

}  // namespace zs::report
