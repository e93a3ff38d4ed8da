#include "ui/widgets/save_dialog.h"

#include "core/base/error.h"
#include "core/io/files.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {

void SaveDialog::open(std::string title, std::string_view suggestedName, Contents contents) {
    std::error_code ignored;
    const std::filesystem::path folder =
        target_.empty() ? std::filesystem::current_path(ignored) : target_.parent_path();
    title_ = std::move(title);
    typed_ = (folder / suggestedName).string();
    contents_ = std::move(contents);
    confirming_.clear();
    error_.clear();
    opening_ = true;
}

void SaveDialog::draw(Workers& workers) {
    if (opening_) ImGui::OpenPopup("save");
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(px(560), ImGui::GetMainViewport()->Size.x * 0.9F), 0});
    if (!ImGui::BeginPopupModal("save", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) return;
    if (drawContents(workers)) {
        writing_.reset();
        contents_ = nullptr;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

bool SaveDialog::drawContents(Workers& workers) {
    text(title_, color::kText, Face::Bold);
    bool saves = textField("File name", typed_, ImGui::GetContentRegionAvail().x,
                           std::exchange(opening_, false) ? Focus::SelectAll : Focus::Keep);
    const bool replaces = !typed_.empty() && confirming_ == typed_;
    if (writing_) text("Writing…", color::kMuted);
    else if (!error_.empty()) paragraph(error_, color::kError);
    else if (replaces) text("That file exists.", color::kWarning);

    const char* verb = replaces ? "Replace" : "Save";
    ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - buttonWidth("", verb) - buttonWidth("", "Cancel") -
                         ImGui::GetStyle().ItemSpacing.x);
    saves = button("", verb, {}, Look::On) || (saves && !replaces);
    ImGui::SameLine();
    if (button("", "Cancel") || keyPressed(Key::Escape)) return true;

    if (saves && !writing_ && !typed_.empty()) {
        std::error_code ignored;
        target_ = typed_.starts_with("~/") ? homeFolder() / typed_.substr(2) : std::filesystem::path(typed_);
        error_.clear();
        if (!replaces && std::filesystem::exists(target_, ignored)) confirming_ = typed_;
        else writing_ = std::make_unique<Computed<std::filesystem::path, bool>>();
    }
    if (!writing_) return false;
    const bool written =
        writing_->get(workers, target_,
                      [contents = contents_](const std::filesystem::path& path, const std::stop_token& stop) {
                          const std::string bytes = contents(stop);
                          throwIfStopped(stop);
                          writeFileAtomically(path, bytes);
                          return true;
                      }) != nullptr;
    if (writing_->current() && !written) error_ = std::exchange(writing_, nullptr)->error();
    return written;
}

}  // namespace zs::ui
