#include <fmt/core.h>

#include "core/sql/functions/functions.h"
#include "core/sql/overlaps.h"
#include "core/sql/table_function.h"

namespace zs::sql {
namespace {

constexpr std::size_t kMostTables = 15;
constexpr std::size_t kMostPartitions = 4;

/// Its rows are an id, ts, dur, and the name and the value of each column that it is partitioned by.
std::map<std::vector<Value>, Overlaps> partitionsOf(const Grid& rows) {
    std::map<std::vector<Value>, Overlaps> partitions;
    std::vector<Value> key;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const Nanos start = rows.integer(row, 1);
        const Nanos duration = rows.integer(row, 2);
        if (duration < 0) throw Error("an interval to intersect has a negative dur; leave out those that never ended");
        if (!kAllTime.contains(start)) throw Error("an interval to intersect has a ts beyond 126 years");
        key.clear();
        for (std::size_t column = 4; column < rows.width(); column += 2) key.push_back(rows.at(row, column));
        partitions[key].intervals.push_back({{start, start + std::min(duration, kTimeLimit)}, row});
    }
    for (auto& [own, intervals] : partitions) intervals = Overlaps(std::move(intervals.intervals));
    return partitions;
}

/// Gives ts, dur, 15 ids and the partition. The last argument only names that.
Grid intersectAll(const Arguments& given, const std::stop_token& stop) {
    if (given.size() < 2 || given.size() > kMostTables + 1) throw Error("from 1 to 15 tables can be intersected");
    std::vector<SharedGrid> tables;
    std::vector<std::map<std::vector<Value>, Overlaps>> partitions;
    while (tables.size() + 1 < given.size())
        partitions.push_back(partitionsOf(*tables.emplace_back(given.grid(tables.size()))));
    const std::size_t keys = partitions[0].empty() ? 0 : partitions[0].begin()->first.size();
    Grid out(2 + tables.size() + keys);
    for (std::size_t column = 0; column < 2 + kMostTables; ++column)
        out.shown.push_back(column < 2 + tables.size() ? column : SIZE_MAX);
    for (std::size_t column = 0; column < keys; ++column) out.shown.push_back(2 + tables.size() + column);
    for (const auto& entry : partitions[0]) {
        std::vector<const Overlaps*> lists;
        for (const auto& own : partitions) {
            if (const auto found = own.find(entry.first); found != own.end()) lists.push_back(&found->second);
        }
        std::vector<std::size_t> rows(tables.size());
        const auto meet = [&](const auto& self, std::size_t table, TimeRange time) -> void {
            if (table < tables.size())
                return lists[table]->forEach(time, [&](TimeRange common, std::size_t row) {
                    rows[table] = row;
                    self(self, table + 1, common);
                });
            throwIfStopped(stop);
            out.add({time.start, time.length()});
            for (std::size_t index = 0; index < rows.size(); ++index) out.push(tables[index]->at(rows[index], 0));
            for (const Value& value : entry.first) out.push(value);
        };
        if (lists.size() < tables.size()) continue;
        for (const Interval& first : entry.second.intervals) {
            rows[0] = first.row;
            meet(meet, 1, first.time);
        }
    }
    return out;
}

/// Each start with the first end after it. Both come in order.
Grid pairTimes(const Grid& starts, const Grid& ends) {
    Grid out(2);
    for (std::size_t start = 0, end = 0; start < starts.size(); ++start) {
        while (end < ends.size() && ends.integer(end, 0) <= starts.integer(start, 0)) ++end;
        if (end < ends.size())
            out.add({starts.integer(start, 0), whole(toBits(ends.integer(end, 0)) - toBits(starts.integer(start, 0)))});
    }
    return out;
}

/// From id, ts, track and value in order of time, to the id, ts, dur, track, value, next value and change of each
/// stretch in which a counter stays the same.
Grid counterIntervals(const Grid& points, Nanos end) {
    const auto valueAt = [&](std::size_t row) { return numberIn(points.at(row, 3)).value_or(0); };
    std::map<std::int64_t, BigVector<std::size_t>> changes;
    const auto endsAlike = [&](const BigVector<std::size_t>& rows, double value, std::size_t count) {
        return rows.size() >= count &&
               std::ranges::all_of(std::span(rows).last(count), [&](std::size_t row) { return valueAt(row) == value; });
    };
    // Of equal values in a row, Perfetto keeps the first two, and the last if another value follows.
    for (std::size_t row = 0; row < points.size(); ++row) {
        BigVector<std::size_t>& own = changes[points.integer(row, 2)];
        if (endsAlike(own, valueAt(row), 3)) own.pop_back();
        own.push_back(row);
    }
    for (auto& [track, rows] : changes) {
        if (endsAlike(rows, valueAt(rows.back()), 3)) rows.pop_back();
    }
    Grid out(7);
    for (const auto& [track, rows] : changes) {
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const std::size_t row = rows[index];
            const bool isLast = index + 1 == rows.size();
            out.add({points.at(row, 0), points.at(row, 1),
                     whole(toBits(isLast ? end : points.integer(rows[index + 1], 1)) - toBits(points.integer(row, 1))),
                     track, valueAt(row), isLast ? Value() : valueAt(rows[index + 1]),
                     index == 0 ? Value() : valueAt(row) - valueAt(rows[index - 1])});
        }
    }
    return out;
}

}  // namespace

void addIntervalFunctions(Connection& connection) {
    sqlite3* const handle = connection.handle();
    // A function's columns are c0, c1 and so on, always in the order in which the library binds them to their names.
    TableFunction rows{.parameters = 1, .call = [](const Arguments& given) { return given.grid(0); }};
    while (rows.columns.size() < 2 + kMostTables + kMostPartitions)
        rows.columns.push_back(fmt::format("c{}", rows.columns.size()));
    addTableFunction(handle, "__intrinsic_table_ptr", std::move(rows));
    addFunction(handle, "__intrinsic_table_ptr_bind", 2,
                [](sqlite3_context* context, const Arguments&) { sqlite3_result_int(context, 1); });

    for (const char* name : {"__intrinsic_interval_tree_intervals_agg", "__intrinsic_timestamp_set_agg",
                             "__intrinsic_counter_per_track_agg"})
        addGridAggregate(handle, name, kAnyCount);
    addGridFunction(handle, "__intrinsic_interval_intersect", kAnyCount,
                    [&](const Arguments& given) { return intersectAll(given, connection.running.stop); });
    addGridFunction(handle, "__intrinsic_interval_create", 2,
                    [](const Arguments& given) { return pairTimes(*given.grid(0), *given.grid(1)); });
    addGridFunction(handle, "__intrinsic_counter_intervals", 3,
                    [](const Arguments& given) { return counterIntervals(*given.grid(2), given.integer(1)); });
}

}  // namespace zs::sql
