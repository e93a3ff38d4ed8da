#pragma once

#include "core/sql/catalog.h"
#include "core/sql/connection.h"

// The SQL functions, by file. Those named `__intrinsic_…` are what Perfetto's standard library is written with.
namespace zs::sql {

/// `catalog` must outlive the connection.
void addTraceFunctions(sqlite3* connection, Catalog& catalog);
void addTextFunctions(sqlite3* connection);
void addAggregates(sqlite3* connection);
void addIntervalFunctions(Connection& connection);
void addGraphFunctions(Connection& connection);
void addFlowFunctions(Connection& connection);

}  // namespace zs::sql
