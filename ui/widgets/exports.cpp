#include "ui/widgets/exports.h"

#include "core/report/sheet.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {

void Exports::copyFrom(ImGuiID id, const report::ResultTable& table,
                       std::optional<std::span<const std::size_t>> order) {
    constexpr std::size_t kRowsPerFrame = 10'000;
    if (!copy_ || copy_->table != id) return;
    copyMoved_ = true;
    TableCopy& copy = *copy_;
    const report::Sheet sheet{copy.toFile ? report::Sheet::Form::Csv : report::Sheet::Form::Tabs, timeStyle.origin};
    const std::size_t rows = order ? order->size() : table.rows;
    if (copy.next == 0 || copy.rows != rows) copy = {id, copy.toFile, rows, 0, sheet.titles(table)};
    for (const std::size_t end = std::min(rows, copy.next + kRowsPerFrame); copy.next < end; ++copy.next)
        copy.text += sheet.row(table, order ? (*order)[copy.next] : copy.next);
    if (copy.next < rows) return;

    const auto whole = std::make_shared<const std::string>(std::move(copy.text));
    if (copy.toFile) save.open(tr("Export as CSV"), "table.csv", [whole](const std::stop_token&) { return *whole; });
    else ImGui::SetClipboardText(whole->c_str());
    copy_.reset();
}

void Exports::draw(Workers& workers) {
    if (!std::exchange(copyMoved_, false)) copy_.reset();  // its table is no longer shown
    if (offered_.value || offered_.table) {
        shown_ = std::exchange(offered_, {});
        ImGui::OpenPopup("copy");
    }
    if (beginMenu("copy", px(230))) {
        if (shown_.value && link(0, tr("Copy"), *shown_.value)) ImGui::SetClipboardText(shown_.value->c_str());
        for (const bool toFile : {false, true}) {
            if (shown_.table && link(toFile ? 2 : 1, toFile ? tr("Export the table as CSV") : tr("Copy the table")))
                copy_ = {.table = *shown_.table, .toFile = toFile};
        }

        ImGui::EndPopup();
    }
    offered_ = {};
    save.draw(workers);
}

}  // namespace zs::ui
