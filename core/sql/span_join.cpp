#include "core/sql/span_join.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/core.h>
#include <re2/re2.h>

#include <array>
#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/time.h"
#include "core/sql/list_table.h"
#include "core/sql/overlaps.h"
#include "core/sql/sqlite_values.h"

namespace zs::sql {
namespace {

constexpr std::size_t kNoRow = SIZE_MAX;

/// One of the two tables.
struct Side {
    std::string table;
    std::string partition;
    std::vector<std::string> columns;  ///< Other than ts, dur and the partition.
    std::vector<Value> cells;
    std::map<std::int64_t, Overlaps> intervals;  ///< By partition.

    [[nodiscard]] const Overlaps& in(std::int64_t key) const {
        static const Overlaps kNone;
        const auto found = intervals.find(partition.empty() ? 0 : key);
        return found == intervals.end() ? kNone : found->second;
    }
};

Statement prepare(sqlite3* connection, const std::string& text) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(connection, text.c_str(), -1, &statement, nullptr) != SQLITE_OK)
        throw Error(fmt::format("SPAN_JOIN: {}", sqlite3_errmsg(connection)));
    return {statement, sqlite3_finalize};
}

Side describeSide(sqlite3* connection, const char* argument) {
    static const RE2 kForm(R"((?i)\s*(\w+)(?:\s+partitioned\s+(\w+))?\s*)");
    Side side;
    if (!RE2::FullMatch(argument, kForm, &side.table, &side.partition))
        throw Error(fmt::format("SPAN_JOIN takes `table` or `table PARTITIONED column`, not `{}`", argument));
    const Statement all = prepare(connection, "SELECT * FROM " + quotedName(side.table));
    for (int column = 0; column < sqlite3_column_count(all.get()); ++column)
        side.columns.emplace_back(sqlite3_column_name(all.get(), column));
    for (const std::string& needed : {std::string("ts"), std::string("dur"), side.partition}) {
        if (!needed.empty() && std::erase_if(side.columns, [&](const std::string& own) {
                                   return sqlite3_stricmp(own.c_str(), needed.c_str()) == 0;
                               }) == 0)
            throw Error(fmt::format("SPAN_JOIN: {} has no column {}", side.table, needed));
    }
    return side;
}

void load(sqlite3* connection, Side& side) {
    std::string text = "SELECT ts, dur, " + (side.partition.empty() ? "0" : quotedName(side.partition));
    for (const std::string& column : side.columns) text += ", " + quotedName(column);
    const Statement rows = prepare(connection, text + " FROM " + quotedName(side.table));
    side.cells.clear();
    side.intervals.clear();
    int status = SQLITE_ROW;
    for (std::size_t row = 0; (status = sqlite3_step(rows.get())) == SQLITE_ROW;) {
        const auto cell = [&](std::size_t column) {
            return valueOf(sqlite3_column_value(rows.get(), static_cast<int>(column)));
        };
        if (isNull(cell(0)) || isNull(cell(1)) || isNull(cell(2))) continue;
        const auto start = integerIn(cell(0));
        const auto duration = integerIn(cell(1));
        const auto key = integerIn(cell(2));
        if (!start || !duration || !key || !kAllTime.contains(*start))
            throw Error(fmt::format("SPAN_JOIN: ts, dur and the partition of {} must be integers", side.table));
        if (*duration < 0) continue;  // it never ended
        side.intervals[*key].intervals.push_back(
            {.time = {*start, *start + std::min(*duration, kTimeLimit)}, .row = row++});
        for (std::size_t column = 0; column < side.columns.size(); ++column) side.cells.push_back(cell(3 + column));
    }
    if (status == SQLITE_INTERRUPT) throw Cancelled();
    if (status == SQLITE_NOMEM) throw std::bad_alloc();
    if (status != SQLITE_DONE) throw Error(fmt::format("SPAN_JOIN: {}", sqlite3_errmsg(connection)));
    for (auto& [key, own] : side.intervals) own = Overlaps(std::move(own.intervals));
}

/// Calls `emit(time, other's row)` for each part of `own` that one of `others` covers, and with kNoRow for the rest.
template <class Emit>
void intersect(TimeRange own, const Overlaps& others, Emit emit) {
    Nanos covered = own.start;
    bool met = false;
    others.forEach(own, [&](TimeRange common, std::size_t row) {
        if (covered < common.start) emit(TimeRange{covered, common.start}, kNoRow);
        emit(common, row);
        covered = std::max(covered, common.end);
        met = true;
    });
    if (covered < own.end || !met) emit(TimeRange{covered, own.end}, kNoRow);
}

class SpanJoin final : public Table {
public:
    /// The parts of the first `keptSides` tables that the other does not cover are rows too.
    SpanJoin(sqlite3* connection, const Running& running, std::span<const char* const> arguments, std::size_t keptSides)
        : connection_(connection), running_(running), keptSides_(keptSides) {
        if (arguments.size() != 2) throw Error("SPAN_JOIN takes two tables");
        sides_ = {describeSide(connection, arguments[0]), describeSide(connection, arguments[1])};
        partition_ = std::max(sides_[0].partition, sides_[1].partition);
        if (std::ranges::any_of(
                sides_, [&](const Side& side) { return !side.partition.empty() && side.partition != partition_; }))
            throw Error("SPAN_JOIN: both tables must be partitioned by the same column");
        columns = makeList().columns;
        expectedRows = 1e6;
    }

    /// The two tables may have changed between statements.
    std::unique_ptr<Reader> open() override {
        if (joining_) throw Error("the table is made from itself");
        if (!list_ || version != running_.serial) {
            list_.reset();
            joining_ = true;
            const absl::Cleanup done = [this] { joining_ = false; };
            join();
            list_.emplace(makeList());
            version = running_.serial;
        }
        return list_->open();
    }

private:
    struct Part {
        TimeRange time;
        std::int64_t key;
        std::array<std::size_t, 2> rows;
    };

    void join() {
        parts_.clear();
        std::set<std::int64_t> keys;
        for (Side& side : sides_) {
            load(connection_, side);
            if (side.partition != partition_) continue;
            for (const auto& entry : side.intervals) keys.insert(entry.first);
        }
        for (const std::int64_t key : keys) {
            for (std::size_t own = 0; own < std::max<std::size_t>(keptSides_, 1); ++own) {
                for (const Interval& interval : sides_[own].in(key).intervals) {
                    throwIfStopped(running_.stop);
                    intersect(interval.time, sides_[1 - own].in(key), [&](TimeRange time, std::size_t other) {
                        if (other == kNoRow ? own >= keptSides_ : own > 0) return;
                        parts_.push_back(
                            {time, key, own == 0 ? std::array{interval.row, other} : std::array{other, interval.row}});
                    });
                }
            }
        }
        std::ranges::stable_sort(parts_, {}, [](const Part& part) { return std::pair(part.key, part.time.start); });
    }

    ListTable makeList() {
        ListTable list("", parts_.size());
        list.integer("ts", [this](Place at) { return Value(parts_[at.index].time.start); });
        list.integer("dur", [this](Place at) { return Value(parts_[at.index].time.length()); });
        if (!partition_.empty()) list.integer(partition_, [this](Place at) { return Value(parts_[at.index].key); });
        for (std::size_t own = 0; own < sides_.size(); ++own) {
            const Side& side = sides_[own];
            for (std::size_t column = 0; column < side.columns.size(); ++column) {
                if (std::ranges::count(list.columns, side.columns[column], &ColumnInfo::name) > 0)
                    throw Error(fmt::format("SPAN_JOIN: both tables have a column {}; rename or drop it in a view",
                                            side.columns[column]));
                list.add(side.columns[column], Type::Any, [this, own, column, &side](Place at) {
                    const std::size_t row = parts_[at.index].rows[own];
                    return row == kNoRow ? Value() : side.cells[row * side.columns.size() + column];
                });
            }
        }
        return list;
    }

    sqlite3* connection_;
    const Running& running_;
    std::size_t keptSides_;
    std::array<Side, 2> sides_;
    std::string partition_;
    std::vector<Part> parts_;
    std::optional<ListTable> list_;
    bool joining_ = false;
};

}  // namespace

void addSpanJoins(sqlite3* connection, const Running& running) {
    constexpr std::array kNames{"span_join", "span_left_join", "span_outer_join"};
    for (std::size_t kept = 0; kept < kNames.size(); ++kept) {
        addModule(connection, kNames[kept], running,
                  [=, &running](std::string_view, std::span<const char* const> arguments) {
                      return std::make_shared<SpanJoin>(connection, running, arguments, kept);
                  });
    }
}

}  // namespace zs::sql
