#include "ui/panels/sql/query_rows.h"

#include "core/base/units.h"
#include "core/model/growth.h"
#include "core/sql/slice_ids.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

namespace zs::ui {
namespace {

/// Many tables have an `id`, so it is taken for a slice's only if the row's other cells agree with that slice.
std::variant<std::monostate, ZoneId, MessageIndex> sliceOf(const Trace& trace, const QueryResult& result,
                                                           std::size_t row) {
    const sql::SliceIds ids(trace);
    const auto slice = ids.find(result.slices[row]);
    if (slice.index() == 0 || result.integer(row, "slice_id")) return slice;
    const auto* zone = std::get_if<ZoneId>(&slice);
    const Message instant = zone == nullptr ? trace.messages[std::get<MessageIndex>(slice)] : Message();
    const Zone own = zone != nullptr ? trace.zone(*zone) : Zone{.start = instant.time};
    const std::string_view name = zone != nullptr ? trace.name(own.facts.site) : trace.strings[instant.text];
    const std::optional<std::size_t> names = result.column("name");
    const bool agrees = result.column("ts")    ? result.integer(row, "ts") == own.start
                        : result.column("dur") ? result.integer(row, "dur") == (own.unfinished ? -1 : own.duration)
                                               : !names || sql::textIn(result.cell(row, *names)) == name;
    return agrees ? slice : std::monostate();
}

void goTo(Session& session, const QueryResult& result, std::size_t row) {
    const Trace& trace = *session.trace;
    const auto slice = sliceOf(*result.trace, result, row);
    const auto* zone = std::get_if<ZoneId>(&slice);
    if (const auto same = zone != nullptr ? sameZoneIn(trace, *result.trace, *zone) : std::nullopt)
        return session.goTo(*same);
    if (const auto* message = std::get_if<MessageIndex>(&slice))
        return session.goTo(sameMessageIn(trace, *result.trace, *message));
    const std::optional<Nanos> time = result.integer(row, "ts");
    if (!time) return;
    const Nanos duration = result.integer(row, "dur").value_or(0);
    session.selection.measured =
        TimeRange{*time, duration < 0 ? std::max(*time, trace.bounds.end) : std::min(*time + duration, kTimeLimit)};
    if (duration == 0) session.camera.centerOn(*time);
    else session.camera.frame(*session.selection.measured);
    const auto track = static_cast<std::uint64_t>(
        result.integer(row, "track_id").value_or(result.integer(row, "utid").value_or(0) - 1));
    if (track < trace.tracks.size()) session.scrollTo(static_cast<TrackId>(track));
}

std::string cellText(const sql::Value& cell) {
    const auto* real = std::get_if<double>(&cell);
    return sql::isNull(cell) ? "NULL" : real != nullptr ? formatNumber(*real) : sql::toText(cell);
}

/// Nanoseconds are hard to read, so the tooltip gives the row's times in words.
void describeTimes(const QueryResult& result, std::size_t row) {
    std::vector<std::pair<std::string_view, std::string>> times;
    for (const std::string& name : result.columns) {
        const std::optional<Nanos> value = result.integer(row, name);
        if (value && (name == "ts" || name.ends_with("_ts"))) times.emplace_back(name, timeText(*value));
        if (value && (name.ends_with("dur") || name.ends_with("dur)")))
            times.emplace_back(name, *value == -1 ? tr("never ended") : durationText(*value));
    }
    if (!times.empty())
        tooltip([&] {
            for (const auto& [name, value] : times) figure(name, value);
        });
}

}  // namespace

void QueryRows::reset(const QueryResult& result) {
    constexpr std::size_t kMeasuredRows = 200;
    layout_.clear();
    for (std::size_t column = 0; column < result.columns.size(); ++column) {
        Layout& own = layout_.emplace_back(Layout{textWidth(result.columns[column]), true});
        for (std::size_t row = 0; row < std::min(result.rows(), kMeasuredRows); ++row) {
            own.width = std::max(own.width, textWidth(cellText(result.cell(row, column))));
            own.isFigure = own.isFigure && !sql::textIn(result.cell(row, column));
        }
        own.width = std::min(own.width / currentScale() * (own.isFigure ? 1.1F : 1) + 8, 340.0F);
    }
    firstColumn_ = 0;
    selected_.reset();
    list_.scrollToTop();
}

void QueryRows::draw(Context& context, const QueryResult& result) {
    constexpr std::size_t kMostColumns = 60;
    const std::size_t first = firstColumn_;
    report::ResultTable table = result.table();
    std::vector<ListColumn> columns;
    float room = ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize - px(12);
    for (std::size_t index = first; index < layout_.size() && columns.size() < kMostColumns; ++index) {
        const float scale = currentScale();
        const float padding = 2 * ImGui::GetStyle().CellPadding.x + 1;
        // Long text is cut before it is put on another page.
        const float width = layout_[index].isFigure
                                ? layout_[index].width
                                : std::min(layout_[index].width, std::max(100.0F, (room - padding) / scale - 1));
        room -= px(width) + padding;
        if (room < 0 && !columns.empty()) break;
        const auto drawCell = [&result, index, isFigure = layout_[index].isFigure](std::size_t row) {
            const sql::Value& cell = result.cell(row, index);
            const ImU32 tint = sql::isNull(cell) ? color::kFaint : color::kText;
            isFigure ? textRight(cellText(cell), tint) : text(cellText(cell), tint);
        };
        table.columns[index].key = '\0' + std::to_string(index);  // two columns may have the same name
        columns.push_back({.key = table.columns[index].key,
                           .width = width,
                           .draw = drawCell,
                           .title = result.columns[index],
                           .isFigure = layout_[index].isFigure});
    }
    const std::size_t shown = columns.size();
    const bool pages = shown < layout_.size();
    const float height =
        pages ? std::max(1.0F, ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing()) : 0;
    const auto isSelected = [&](std::size_t row) { return row == selected_; };
    const auto describe = [&](std::size_t row) { describeTimes(result, row); };
    const auto clicked = list_.draw("result", height, {table, columns, isSelected, describe});
    if (clicked) goTo(context.session, result, selected_.emplace(*clicked));
    if (!pages) return;
    ImGui::BeginDisabled(first == 0);
    if (button(icon::kPrevious, "", tr("Earlier columns"), Look::Flat)) firstColumn_ -= std::min(first, shown);
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(first + shown == layout_.size());
    if (button(icon::kNext, "", tr("Later columns"), Look::Flat)) firstColumn_ += shown;
    ImGui::EndDisabled();
    ImGui::SameLine();
    text(tr("Columns {} to {} of {}", formatCount(first + 1), formatCount(first + shown), formatCount(layout_.size())),
         color::kMuted);
}

}  // namespace zs::ui
