#pragma once

#include "core/sql/module.h"

namespace zs::sql {

/// Adds Perfetto's SPAN_JOIN, SPAN_LEFT_JOIN and SPAN_OUTER_JOIN, which intersect two tables' spans of time.
void addSpanJoins(sqlite3* connection, const Running& running);

}  // namespace zs::sql
