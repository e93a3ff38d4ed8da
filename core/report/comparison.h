#pragma once

#include "core/analysis/compare/compare.h"
#include "core/base/language.h"
#include "core/report/result_table.h"

// The words and the table for a comparison of runs.
namespace zs::report {

/// For a difference, which may be negative.
ColumnType changeTypeOf(SampleUnit unit);

/// A row for each name, with the change in the figure that was judged.
ResultTable changeTable(const Comparison& comparison);

/// Sentences on what new names add, on how the whole run moved, and on what these runs cannot tell.
std::vector<std::string> remarksOn(const Comparison& comparison, TimeUnit unit, const Language& tr = {});

}  // namespace zs::report
