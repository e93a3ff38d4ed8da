#pragma once

#include <functional>
#include <span>
#include <variant>

#include "app/command.h"
#include "core/model/trace.h"

namespace zs::app {

/// Nanoseconds: exact in CSV and JSON, and with a unit in text.
struct DurationCell {
    Nanos value;
};
/// A timestamp: the file's own in CSV and JSON, and counted from `origin` in text.
struct InstantCell {
    Nanos value;
    Nanos origin;
};
/// The first alternative is NULL.
using Cell = std::variant<std::monostate, std::int64_t, double, DurationCell, InstantCell, std::string>;

Cell durationOrNull(std::optional<Nanos> value);
/// NULL for kUnknownTime.
Cell knownDuration(Nanos value);
Cell textOrNull(std::string_view text);
Cell identCell(const Trace& trace, const Ident& ident);

struct RowSink {
    void operator()(std::span<const Cell> cells) const { take(cells); }
    void operator()(std::initializer_list<Cell> cells) const { take({cells.begin(), cells.size()}); }
    std::function<void(std::span<const Cell>)> take;
};

struct Table {
    /// In text, a heading is the key without its `_ns`, and a column that is all NULL is left out.
    std::vector<std::string_view> keys;
    /// Gives every row to the sink. Text output calls it twice, so that no table is held in memory.
    std::function<void(const RowSink&)> rows;
    bool isVerbatim = false;  ///< The user chose the columns, so text has them all, under their own names.
};

/// `--csv` and `--json`, and printing in the form that they choose.
class TableFormat {
public:
    void declare(Flags& flags);
    void print(Console& console, const Table& table) const;
    [[nodiscard]] bool isJson() const { return json_; }
    [[nodiscard]] bool isText() const { return !json_ && !csv_; }

private:
    bool csv_ = false;
    bool json_ = false;
};

/// The rows as a JSON array of objects, with no line end after it.
void printJsonRows(std::ostream& out, const Table& table);

struct Field {
    std::string_view key;
    Cell value;
};
/// The members of a JSON object, a line each and each with a comma after it.
void printJsonFields(std::ostream& out, std::span<const Field> fields);
/// Labels and values in two columns, without the NULL ones.
void printTextFields(std::ostream& out, std::span<const Field> fields);

}  // namespace zs::app
