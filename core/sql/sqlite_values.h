#pragma once

#include <sqlite3.h>

#include <memory>

#include "core/sql/value.h"

// Between SQLite's values and ours.
namespace zs::sql {

using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

/// A blob reads as hexadecimal text.
Value valueOf(sqlite3_value* value);
void setResult(sqlite3_context* context, const Value& value);
/// `name` in double quotes.
std::string quotedName(std::string_view name);

}  // namespace zs::sql
