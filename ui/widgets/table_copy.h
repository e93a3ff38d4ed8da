#pragma once

#include "ui/widgets/exports.h"
#include "ui/widgets/list_table.h"

namespace zs::ui {

/// Reads some more rows by letting them draw, with their text caught.
void copyRows(const ListTable::Contents& contents, Exports::TableCopy& copy);

}  // namespace zs::ui
