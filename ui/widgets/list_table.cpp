#include "ui/widgets/list_table.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/hash.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/exports.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/layout.h"

namespace zs::ui {
namespace {

float rowHeight() { return textHeight() + 2 * ImGui::GetStyle().CellPadding.y; }

/// An item over a whole row or cell, after which the cell's text is drawn in the same place.
bool clickTarget(int id, bool selected, ImGuiSelectableFlags flags) {
    const ImVec2 cursor = ImGui::GetCursorPos();
    ImGui::PushID(id);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                        {2 * ImGui::GetStyle().CellPadding.x, 2 * ImGui::GetStyle().CellPadding.y});
    const bool pressed = ImGui::Selectable("##target", selected, flags | ImGuiSelectableFlags_DontClosePopups);
    ImGui::PopStyleVar();
    ImGui::PopID();
    ImGui::SetCursorPos(cursor);
    return pressed;
}

/// A column that is shown, and the table's own.
using Shown = std::pair<const ListColumn*, const report::ResultColumn*>;

std::vector<Shown> shownColumns(ListTable::Contents& contents) {
    using enum report::ColumnType;
    std::vector<Shown> shown;
    for (ListColumn& column : contents.columns) {
        const auto own = std::ranges::find(contents.table.columns, column.key, &report::ResultColumn::key);
        if (own == contents.table.columns.end()) continue;
        if (!column.isFigure) column.isFigure = own->type != Text && own->type != Time && own->type != Address;
        if (column.title.empty()) column.title = tr(own->title);
        shown.emplace_back(&column, &*own);
    }
    return shown;
}

void drawTitles(std::span<const Shown> columns, SortOrder* sort) {
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    int id = 0;
    for (const auto& [column, own] : columns) {
        ImGui::TableNextColumn();
        if (sort != nullptr && clickTarget(--id, false, 0))
            *sort = {column->key, sort->key == column->key ? !sort->descending : *column->isFigure};
        const bool sorted = sort != nullptr && sort->key == column->key;
        const std::string title = column->title + (!sorted ? "" : sort->descending ? " ↓" : " ↑");
        const ImU32 tint = sorted ? color::kText : color::kMuted;
        if (*column->isFigure) textRight(title, tint);
        else text(title, tint);
    }
}

void drawCell(const ListColumn& column, const report::ResultColumn& own, std::size_t row) {
    ImGui::TableNextColumn();
    const report::Cell cell = !column.draw || column.fullBar > 0 ? own.cell(row) : report::Cell();
    if (column.fullBar > 0 && sql::numberIn(cell) > 0) {
        const auto share = static_cast<float>(std::clamp(sql::numberIn(cell).value_or(0) / column.fullBar, 0.0, 1.0));
        Rect area = Rect::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x + px(3), textHeight()});
        fill(*ImGui::GetWindowDrawList(), area.cutRight(area.width() * share), withAlpha(color::kAccent, 44), px(2));
    }
    if (column.draw) return column.draw(row);
    if (report::isNull(cell)) return textRight(*column.isFigure ? "–" : "", color::kFaint);
    const std::string words = own.type == report::ColumnType::Time ? timeText(std::get<Nanos>(cell))
                                                                   : report::cellText(cell, own.type, timeStyle.unit);
    const ImU32 tint = column.isMuted ? color::kMuted : color::kText;
    if (*column.isFigure) textRight(words, tint);
    else text(words, tint);
}

/// In pixels. Times in one fixed unit need more room than usual.
float widthOf(const ListColumn& column) {
    constexpr std::array kByUnit{1.0F, 1.8F, 1.4F, 1.15F, 1.25F};
    return column.width > 0 ? px(column.width * (*column.isFigure ? kByUnit[raw(timeStyle.unit)] : 1)) : 0;
}

/// A count has no unit to shorten it with, so its column widens to the largest of the rows in view.
void fitCounts(ListTable::Contents& contents, std::size_t first, std::size_t end) {
    for (ListColumn& column : contents.columns) {
        const auto own = std::ranges::find(contents.table.columns, column.key, &report::ResultColumn::key);
        if (own == contents.table.columns.end() || own->type != report::ColumnType::Count || column.width == 0)
            continue;
        std::int64_t most = 0;
        for (std::size_t place = first; place < end; ++place)
            most =
                std::max(most, sql::integerIn(own->cell(contents.rows ? (*contents.rows)[place] : place)).value_or(0));
        std::string widest = formatCount(most);
        std::ranges::replace_if(widest, [](char letter) { return letter != ','; }, '0');
        column.width = std::max(column.width, std::ceil(textWidth(widest) / px(1)) + 1);
    }
}

/// In a narrow panel the last figures give way, so that the names can still be read.
std::vector<Shown> columnsThatFit(std::vector<Shown> columns, float width, const SortOrder* sort) {
    const auto stretches = [](const Shown& column) { return column.first->width == 0; };
    if (std::ranges::none_of(columns, stretches)) return columns;
    const auto needs = [&](const Shown& column) {
        return (stretches(column) ? px(110) : widthOf(*column.first)) + 2 * ImGui::GetStyle().CellPadding.x;
    };
    for (const Shown& column : columns) width -= needs(column);
    for (auto column = columns.end(); width < 0 && columns.size() > 3 && --column != columns.begin();) {
        if (stretches(*column) || (sort != nullptr && sort->key == column->first->key)) continue;
        width += needs(*column);
        column = columns.erase(column);
    }
    return columns;
}

/// Follow a true result with ImGui::EndTable().
bool beginColumns(std::span<const Shown> columns, float width) {
    constexpr ImGuiTableFlags kFlags = ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable |
                                       ImGuiTableFlags_NoBordersInBodyUntilResize | ImGuiTableFlags_PadOuterX |
                                       ImGuiTableFlags_NoSavedSettings;
    std::vector<float> widths;
    for (const Shown& column : columns) widths.push_back(widthOf(*column.first));
    if (std::ranges::count(widths, 0) == 0) widths.push_back(0);  // an empty one takes the rest
    // ImGui keeps the widths that a table started with, so each set of widths is a table of its own.
    std::uint64_t id = 0;
    for (const float each : widths) id = hashNumbers({id, static_cast<std::uint64_t>(each)});
    if (!ImGui::BeginTable(std::to_string(id).c_str(), static_cast<int>(widths.size()), kFlags, {width, 0}))
        return false;
    for (const float each : widths)
        ImGui::TableSetupColumn("", each > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
                                std::max(each, 1.0F));
    return true;
}

}  // namespace

float ListTable::heightFor(std::size_t rows, std::size_t most) {
    return rowHeight() * static_cast<float>(std::min(rows, most) + 1) + 1;
}

std::optional<std::size_t> ListTable::draw(const char* id, float height, Contents contents) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    Rect area =
        Rect::at(ImGui::GetCursorScreenPos(), {room.x, std::max(height > 0 ? height : room.y, heightFor(1, 1))});
    const double visible = std::floor(area.height() / rowHeight()) - 1;
    const auto rows = static_cast<double>(contents.rows ? contents.rows->size() : contents.table.rows);
    if (height <= 0) noteSpareHeight(area.height() - heightFor(static_cast<std::size_t>(rows), 100));
    beginRegion(id, area.size());
    if (rows > visible && ImGui::IsWindowHovered()) {
        claimWheel();
        top_ -= 3.0 * ImGui::GetIO().MouseWheel;
    }
    if (reveal_) {
        const auto row = static_cast<double>(*reveal_);
        if (row < top_ || row >= top_ + visible) top_ = row - std::floor(visible / 2);
        reveal_.reset();
    }
    Rect bar = area.cutRight(rows > visible ? ImGui::GetStyle().ScrollbarSize : 0);
    bar.cutTop(rowHeight());
    scrollbar("list scrollbar", bar, top_, visible, rows);

    const auto end = static_cast<std::size_t>(std::min(top_ + visible, rows));
    fitCounts(contents, static_cast<std::size_t>(top_), end);

    std::optional<std::size_t> clicked;
    ImGui::SetCursorScreenPos(area.min);
    if (const std::vector<Shown> columns = columnsThatFit(shownColumns(contents), area.width(), contents.sort);
        beginColumns(columns, area.width())) {
        drawTitles(columns, contents.sort);
        for (auto place = static_cast<std::size_t>(top_); place < end; ++place) {
            const std::size_t row = contents.rows ? (*contents.rows)[place] : place;
            ImGui::TableNextRow(0, rowHeight());
            for (const auto& [column, own] : columns) drawCell(*column, *own, row);
            // The row's highlight is drawn behind the cells whichever comes first.
            ImGui::TableSetColumnIndex(0);
            const bool selected = contents.isSelected && contents.isSelected(row);
            if (clickTarget(static_cast<int>(place & INT32_MAX), selected, ImGuiSelectableFlags_SpanAllColumns))
                clicked = row;
            if (contents.describe && ImGui::IsItemHovered()) contents.describe(row);
        }
        ImGui::EndTable();
    }
    const ImGuiID own = ImGui::GetID("rows");
    if (ImGui::IsWindowHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) Exports::get().offer(own);
    Exports::get().copyFrom(own, contents.table, contents.rows);
    ImGui::EndChild();
    return clicked;
}

}  // namespace zs::ui
