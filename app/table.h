#pragma once

#include "app/command.h"
#include "core/report/result_table.h"

// How commands print a result table, and figures that stand alone.
namespace zs::app {

using report::Cell;
using report::ColumnType;
using report::ResultTable;

/// For text. There a heading is the key without its `_ns`, and a column with no values is left out.
struct TextLayout {
    Nanos origin = 0;  ///< Times are counted from here. CSV and JSON have the file's own.
    bool isVerbatim = false;  ///< The user chose the columns, so all are there, under their own names.
};

/// `--csv` and `--json`, and printing in the form that they choose.
class TableFormat {
public:
    void declare(Flags& flags);
    /// Text reads the rows twice, so that no table is held in memory.
    void print(Console& console, const ResultTable& table, TextLayout layout = {}) const;
    [[nodiscard]] bool isJson() const { return json_; }
    [[nodiscard]] bool isText() const { return !json_ && !csv_; }

private:
    bool csv_ = false;
    bool json_ = false;
};

/// The rows as a JSON array of objects, with no line end after it.
void printJsonRows(std::ostream& out, const ResultTable& table);

struct Field {
    std::string_view key;
    Cell value;
    ColumnType type = ColumnType::Plain;
};
/// The members of a JSON object, a line each and each with a comma after it.
void printJsonFields(std::ostream& out, std::span<const Field> fields);
/// Labels and values in two columns, without the missing ones.
void printTextFields(std::ostream& out, std::span<const Field> fields);

}  // namespace zs::app
