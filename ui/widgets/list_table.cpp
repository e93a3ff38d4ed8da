#include "ui/widgets/list_table.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/units.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/exports.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/table_copy.h"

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

void drawTitles(const ListTable::Contents& contents) {
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (std::size_t index = 0; index < contents.columns.size(); ++index) {
        const ListColumn& column = contents.columns[index];
        SortOrder* sort = contents.sort;
        ImGui::TableNextColumn();
        if (sort != nullptr && clickTarget(-1 - static_cast<int>(index), false, 0)) {
            *sort = {index, sort->column == index ? !sort->descending : column.isFigure};
        }
        const bool sorted = sort != nullptr && sort->column == index;
        const std::string title = std::string(column.title) + (!sorted ? "" : sort->descending ? " ↓" : " ↑");
        const ImU32 tint = sorted ? color::kText : color::kMuted;
        if (column.isFigure) textRight(title, tint);
        else text(title, tint);
    }
}

/// How much wider than usual times are in the chosen unit.
float figureScale() { return std::array{1.0F, 1.8F, 1.4F, 1.15F, 1.25F}[static_cast<std::size_t>(timeUnit())]; }

}  // namespace

void ListTable::nextCell() {
    if (std::vector<std::string>* cells = Exports::get().cells) cells->emplace_back();
    else ImGui::TableNextColumn();
}

float ListTable::heightFor(std::size_t rows) { return rowHeight() * static_cast<float>(rows + 1) + 1; }

void ListTable::figureCell(std::string_view value, ImU32 color) {
    nextCell();
    textRight(value, color);
}

void ListTable::textCell(std::string_view value, ImU32 color) {
    nextCell();
    text(value, color);
}

std::optional<std::size_t> ListTable::draw(const char* id, float height, const Contents& contents) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    Rect area = Rect::at(ImGui::GetCursorScreenPos(), {room.x, std::max(height > 0 ? height : room.y, heightFor(1))});
    const double visible = std::floor(area.height() / rowHeight()) - 1;
    const auto rows = static_cast<double>(contents.rows);
    beginRegion(id, area.size(), false, false);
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

    std::optional<std::size_t> clicked;
    ImGui::SetCursorScreenPos(area.min);
    // Column widths are kept in pixels, so each scale and each set of columns is a table of its own.
    ImGui::PushID(static_cast<int>(px(100) * figureScale()) * 64 + static_cast<int>(contents.columns.size()));
    constexpr ImGuiTableFlags kFlags = ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable |
                                       ImGuiTableFlags_NoBordersInBodyUntilResize | ImGuiTableFlags_PadOuterX |
                                       ImGuiTableFlags_NoSavedSettings;
    if (ImGui::BeginTable("table", static_cast<int>(contents.columns.size()), kFlags, {area.width(), 0})) {
        for (const ListColumn& column : contents.columns) {
            ImGui::TableSetupColumn(
                "", column.width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
                column.width > 0 ? px(column.width * (column.isFigure ? figureScale() : 1)) : 1);
        }
        drawTitles(contents);
        clicked = drawRows(contents, static_cast<std::size_t>(visible));
        ImGui::EndTable();
    }
    ImGui::PopID();
    const ImGuiID own = ImGui::GetID("rows");
    if (ImGui::IsWindowHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) Exports::get().offer(own);
    if (Exports::TableCopy* copy = Exports::get().copyOf(own)) copyRows(contents, *copy);
    ImGui::EndChild();
    return clicked;
}

std::optional<std::size_t> ListTable::drawRows(const Contents& contents, std::size_t visible) const {
    std::optional<std::size_t> clicked;
    const auto first = static_cast<std::size_t>(top_);
    for (std::size_t row = first; row < std::min(first + visible, contents.rows); ++row) {
        ImGui::TableNextRow(0, rowHeight());
        contents.drawRow(row);
        // The row's highlight is drawn behind the cells whichever comes first.
        ImGui::TableSetColumnIndex(0);
        const bool selected = contents.isSelected && contents.isSelected(row);
        if (clickTarget(static_cast<int>(row & INT32_MAX), selected, ImGuiSelectableFlags_SpanAllColumns))
            clicked = row;
        if (contents.describe && ImGui::IsItemHovered()) contents.describe(row);
    }
    return clicked;
}

}  // namespace zs::ui
