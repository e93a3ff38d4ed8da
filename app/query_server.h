#pragma once

#include "app/command.h"
#include "core/sql/database.h"

namespace zs::app {

/// Answers scripts from standard input until that ends, in the lines of JSON that docs/commands.md describes.
void serveQueries(Console& console, sql::Database& database);

}  // namespace zs::app
