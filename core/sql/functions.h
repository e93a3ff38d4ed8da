#pragma once

#include <sqlite3.h>

#include "core/sql/catalog.h"

namespace zs::sql {

/// EXTRACT_ARG, median, percentile, REGEXP, and trace_start, trace_end and trace_dur.
void addFunctions(sqlite3* connection, Catalog& catalog);

}  // namespace zs::sql
