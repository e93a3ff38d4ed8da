#include "ui/widgets/save_dialog.h"

#include "core/base/error.h"
#include "core/io/files.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_browser.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {

void SaveDialog::open(Request request) {
    request_ = std::move(request);
    const std::filesystem::path& name = request_.suggested;
    typed_ = absolutePath(name.has_root_path() ? name : target_.parent_path() / name).string();
    confirming_.clear();
    error_.clear();
    remark_.clear();
    opening_ = true;
}

void SaveDialog::open(std::string title, std::string_view suggestedName, Contents contents) {
    open({std::move(title), suggestedName,
          [contents = std::move(contents), most = permissions()](const std::filesystem::path& path,
                                                                 const std::stop_token& stop, Progress&) {
              const std::string bytes = contents(stop);
              throwIfStopped(stop);
              writeFileAtomically(path, bytes, most);
              return std::string();
          }});
}

void SaveDialog::draw(Workers& workers) {
    if (opening_ || ImGui::IsMouseClicked(ImGuiMouseButton_Left)) justSaved_.clear();
    if (opening_) ImGui::OpenPopup("save");
    if (!beginDialog("save", px(560))) return;
    if (drawContents(workers)) {
        writing_.reset();
        request_ = {};
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

bool SaveDialog::drawContents(Workers& workers) {
    text(request_.title, color::kText, Face::Bold);
    if (!remark_.empty()) {
        paragraph(remark_);
        return button("", tr("Close"), {}, Look::On) || keyPressed(Key::Escape) || keyPressed(Key::Enter);
    }
    ImGui::BeginDisabled(writing_ != nullptr);
    bool saves = textField(tr("File name"), typed_, ImGui::GetContentRegionAvail().x,
                           std::exchange(opening_, false) ? Focus::SelectAll : Focus::Keep);
    if (request_.drawOptions) request_.drawOptions();
    ImGui::EndDisabled();
    const bool replaces = !typed_.empty() && confirming_ == typed_;
    if (writing_) drawProgress(*progress_, {});
    else if (!error_.empty()) paragraph(error_, color::kError);
    else if (replaces)
        text(isReadOnly(target_) ? tr("That file exists, and is read-only.") : tr("That file exists."),
             color::kWarning);

    if (fileDialog != nullptr && !writing_) {
        if (button(icon::kFolder, tr("Browse…"))) saves = browse();
        ImGui::SameLine();
    }
    const char* verb = replaces ? tr("Replace") : tr("Save");
    ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - buttonWidth("", verb) - buttonWidth("", tr("Cancel")) -
                         ImGui::GetStyle().ItemSpacing.x);
    ImGui::BeginDisabled(writing_ != nullptr);
    saves = button("", verb, {}, Look::On) || (saves && confirming_ != typed_);
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button("", tr("Cancel")) || keyPressed(Key::Escape)) return true;

    if (saves && !writing_ && !typed_.empty()) {
        target_ = typed_.starts_with("~/") ? homeFolder() / typed_.substr(2) : std::filesystem::path(typed_);
        error_.clear();
        progress_ = std::make_shared<Progress>();
        Progress::begin(progress_.get(), Progress::Stage::Writing);
        if (isOpenTrace && isOpenTrace(target_) &&
            !(request_.mayReplaceTrace && request_.mayReplaceTrace() && target_.extension() == ".zscope"))
            error_ = tr("That is the trace itself. Choose another name.");
        else if (confirming_ != typed_ && infoOf(target_).exists()) confirming_ = typed_;
        else writing_ = std::make_unique<Computed<std::filesystem::path, std::string>>();
    }
    return writing_ && update(workers);
}

bool SaveDialog::browse() {
    const std::filesystem::path now(typed_);
    const std::optional<std::filesystem::path> chosen = fileDialog({request_.title, now.parent_path(), now.filename()});
    if (chosen) typed_ = chosen->string();
    return chosen.has_value();
}

bool SaveDialog::update(Workers& workers) {
    const auto remark = writing_->get(
        workers, target_,
        [write = request_.write, progress = progress_](const std::filesystem::path& path, const std::stop_token& stop) {
            return write(path, stop, *progress);
        });
    if (!writing_->current()) return false;
    error_ = std::exchange(writing_, nullptr)->error();
    if (!remark) return false;
    if (request_.saved) request_.saved(target_);
    justSaved_ = target_.filename().string();
    remark_ = *remark;
    return remark_.empty();
}

}  // namespace zs::ui
