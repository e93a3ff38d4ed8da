#include "ui/panels/sql/query_result.h"

#include <absl/strings/match.h>

#include <cmath>

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/builder/lane_writer.h"
#include "ui/widgets/words.h"

namespace zs::ui {
namespace {

std::optional<Nanos> timeIn(const sql::Value& cell) {
    const std::optional<double> number = sql::numberIn(cell);
    if (!number || !(std::abs(*number) <= kTimeLimit)) return std::nullopt;
    return sql::integerIn(cell).value_or(std::llround(*number));
}

}  // namespace

std::optional<std::size_t> QueryResult::column(std::string_view name) const {
    const auto found = std::ranges::find_if(
        columns, [&](const std::string& own) { return absl::EqualsIgnoreCase(own, {name.data(), name.size()}); });
    return found == columns.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - columns.begin()));
}

std::optional<std::int64_t> QueryResult::integer(std::size_t row, std::string_view name) const {
    const std::optional<std::size_t> index = column(name);
    return index ? timeIn(cell(row, *index)) : std::nullopt;
}

std::string QueryResult::labelOf(std::size_t row) const {
    if (const auto name = column("name")) return sql::toText(cell(row, *name));
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (const auto text = sql::textIn(cell(row, index))) return std::string(*text);
    }
    return {};
}

std::string sheetOf(const QueryResult& result, report::Sheet::Form form) {
    const report::Sheet sheet{form};
    const report::ResultTable table = result.table();
    std::string out = sheet.titles(table);
    table.forEachRow([&](std::size_t row) { out += sheet.row(table, row); });
    return out;
}

PinnedTrack trackFrom(const QueryResult& result, Nanos traceEnd, const std::stop_token& stop) {
    const std::size_t times = result.column("ts").value();
    const bool isPlot = !result.column("dur");
    const std::size_t others = result.column(isPlot ? "value" : "dur").value();
    PinnedTrack track{.script = result.script};
    std::vector<SeriesPoint> points;
    std::vector<Zone> spans;
    for (std::size_t row = 0; row < result.rows(); ++row) {
        throwIfStopped(stop);
        const std::optional<Nanos> time = timeIn(result.cell(row, times));
        const sql::Value& other = result.cell(row, others);
        if (const auto value = sql::numberIn(other); isPlot && time && value && std::isfinite(*value))
            points.push_back({*time, *value});
        const std::optional<Nanos> duration = timeIn(other);
        if (isPlot || !time || !duration) continue;
        const Nanos end = *duration < 0 ? std::max(traceEnd, *time) : std::min(*time + *duration, kTimeLimit);
        spans.push_back({.start = *time,
                         .duration = end - *time,
                         .facts = {.site = static_cast<SiteId>(track.labels.size())},
                         .unfinished = *duration < 0});
        track.labels.push_back(result.labelOf(row));
    }
    std::ranges::stable_sort(points, {}, &SeriesPoint::time);
    for (const SeriesPoint& point : points) track.counter.points.append(point);
    std::ranges::stable_sort(spans, {}, [](const Zone& span) { return std::pair(span.start, -span.duration); });
    BlockStore store(*track.bytes);
    RowWriter rows(store, TrackId::None);
    for (const Zone& span : spans) rows.append(span);
    rows.finish(track.lanes);

    const std::size_t used = points.size() + spans.size();
    track.title =
        tr.counted(used, isPlot ? translatable("point") : translatable("span")) +
        (result.hasMore ? tr(", the first of more") : "") +
        (used < result.rows() ? tr(", without {} that lack a number", tr.counted(result.rows() - used, "row")) : "") +
        " · ";
    for (const char c : result.statement) {
        if (static_cast<unsigned char>(c) > ' ') track.title += c;
        else if (!track.title.ends_with(' ')) track.title += ' ';
    }
    return track;
}

}  // namespace zs::ui
