#include "ui/widgets/exports.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {

Exports::TableCopy* Exports::copyOf(ImGuiID table) {
    if (!copy_ || copy_->table != table) return nullptr;
    copyMoved_ = true;
    return &*copy_;
}

void Exports::finish() {
    TableCopy copy = std::exchange(copy_, std::nullopt).value_or(TableCopy());
    if (!copy.toFile) return ImGui::SetClipboardText(copy.text.c_str());
    save.open(
        "Export as CSV", "table.csv",
        [text = std::make_shared<const std::string>(std::move(copy.text))](const std::stop_token&) { return *text; });
}

void Exports::draw(Workers& workers) {
    if (!std::exchange(copyMoved_, false)) copy_.reset();  // its table is no longer shown
    if (offered_.value || offered_.table) {
        shown_ = std::exchange(offered_, {});
        ImGui::OpenPopup("copy");
    }
    ImGui::SetNextWindowSize({px(230), 0});
    if (ImGui::BeginPopup("copy")) {
        if (shown_.value && link(0, "Copy", *shown_.value)) ImGui::SetClipboardText(shown_.value->c_str());
        for (const bool toFile : {false, true}) {
            if (shown_.table && link(toFile ? 2 : 1, toFile ? "Export the table as CSV" : "Copy the table"))
                copy_ = {.table = *shown_.table, .toFile = toFile};
        }
        if (keyPressed(Key::Escape)) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    offered_ = {};
    save.draw(workers);
}

}  // namespace zs::ui
