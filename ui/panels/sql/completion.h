#pragma once

#include <span>

#include "core/sql/database.h"

namespace zs::ui {

/// The tables and columns that start with the word that ends at `cursor`, the likeliest first.
std::vector<std::string> completionsFor(std::string_view script, std::size_t cursor,
                                        std::span<const sql::TableSchema> schema);

}  // namespace zs::ui
