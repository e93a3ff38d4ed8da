#include "ui/widgets/file_browser.h"

#include <algorithm>

#include "core/analysis/text_match.h"
#include "core/platform/paths.h"
#include "core/platform/system.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/imgui_version.h"

namespace zs::ui {
namespace {

namespace fs = std::filesystem;

/// As in a shell or an editor, a `//`, a `/~/` or a drive in what was typed starts the path afresh.
fs::path pathOf(std::string_view typed) {
    if (const std::size_t root = typed.rfind("//"); root != std::string_view::npos) typed.remove_prefix(root + 1);
    if (const std::size_t drive = typed.rfind(':');
        kSystem == System::Windows && drive != std::string_view::npos && drive > 0)
        typed.remove_prefix(drive - 1);
    if (const std::size_t home = typed.rfind("/~/"); home != std::string_view::npos) typed.remove_prefix(home + 1);
    if (typed.starts_with("~/")) return homeFolder() / typed.substr(2);
    return fs::path(typed).has_root_path() ? fs::path(typed) : fs::path(".") / typed;
}

}  // namespace

void FileBrowser::open(const char* title, std::span<const std::string> recentFiles, const char* folderButton) {
    title_ = title;
    folderButton_ = folderButton;
    const fs::path folder = recentFiles.empty() ? "." : fs::path(recentFiles.front()).parent_path();
    opening_ = true;
    if (!choose(folder)) return;
    choose(homeFolder());
}

std::vector<FileBrowser::Entry> FileBrowser::list(const std::string& typed, const std::stop_token& stop) try {
    const fs::path path = pathOf(typed);
    const std::string part = path.filename().string();
    const TextMatcher matches({.text = part});
    std::vector<Entry> entries;
    for (const fs::path& entry : listFolder(path.parent_path())) {
        throwIfStopped(stop);
        const std::string name = entry.string();
        if ((name.starts_with('.') && !part.starts_with('.')) || !matches(name)) continue;
        const FileInfo info = infoOf(path.parent_path() / entry);
        entries.push_back({name, info.isFolder(), info.isRegular() ? info.size : 0});
    }
    std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
        return a.isFolder != b.isFolder ? a.isFolder : a.name < b.name;
    });
    return entries;
} catch (const SystemError& error) {
    throw Error(std::string(tr("This folder cannot be read: ")) + error.what());
}

std::optional<fs::path> FileBrowser::choose(const fs::path& path) {
    if (!infoOf(path).isFolder()) return path;
    folder_ = path;
    typed_ = (absolutePath(path) / "").lexically_normal().generic_string();
    ++visits_;
    cursor_.reset();
    refocus_ = true;
    table_.scrollToTop();
    return std::nullopt;
}

void FileBrowser::moveCursor(std::size_t rows) {
    const bool down = keyPressed(Key::Down, true);
    if (rows == 0 || (!down && !keyPressed(Key::Up, true))) return;
    cursor_ = !cursor_ ? 0 : down ? std::min(*cursor_ + 1, rows - 1) : std::max<std::size_t>(*cursor_, 1) - 1;
    table_.reveal(*cursor_);
}

std::optional<fs::path> FileBrowser::draw(Workers& workers) {
    if (std::exchange(opening_, false)) {
        if (fileDialog != nullptr)
            return fileDialog(
                {.title = title_, .folder = folder_, .folderChoice = folderButton_ != nullptr ? folderButton_ : ""});
        ImGui::OpenPopup("files");
    }
    const ImVec2 screen = ImGui::GetMainViewport()->Size;
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(px(720), screen.x * 0.9F), std::min(px(520), screen.y * 0.9F)});
    if (!ImGui::BeginPopupModal("files", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove))
        return std::nullopt;
    text(title_, color::kText, Face::Bold);
    std::optional<fs::path> chosen = drawContents(workers);
    controlLabel(tr("Type to filter; Enter opens."));
    const float cancelAt = ImGui::GetContentRegionMax().x - buttonWidth("", tr("Cancel"));
    if (folderButton_ != nullptr) {
        ImGui::SetCursorPosX(cancelAt - buttonWidth(icon::kFolder, folderButton_) - px(8));
        if (button(icon::kFolder, folderButton_)) chosen = pathOf(typed_).parent_path();
        ImGui::SameLine();
    }
    ImGui::SetCursorPosX(cancelAt);
    if (button("", tr("Cancel")) || keyPressed(Key::Escape) || chosen) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return chosen;
}

std::optional<fs::path> FileBrowser::drawContents(Workers& workers) {
    if (button(icon::kUp, "", tr("Parent folder"))) choose(pathOf(typed_).parent_path() / "..");
    ImGui::SameLine();
    if (button(icon::kHome, "", tr("Home folder"))) choose(homeFolder());
    ImGui::SameLine();
    ImGui::PushID(static_cast<int>(visits_));  // a new field for each folder, or it would keep its own text
    if (textField(tr("Path"), typed_, ImGui::GetContentRegionAvail().x,
                  std::exchange(refocus_, false) ? Focus::AtEnd : Focus::Keep))
        entered_ = true;
    ImGui::PopID();

    const auto entries = entries_.get(workers, {typed_, visits_}, [](const ListKey& key, const std::stop_token& stop) {
        return list(key.first, stop);
    });
    const float height = ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing();
    const fs::path typed = pathOf(typed_);
    std::optional<std::size_t> picked;
    if (!entries_.current()) cursor_.reset();
    if (entries) {
        moveCursor(entries->size());
        report::RowSource<Entry> rows(*entries);
        rows.add("name", "Name", report::ColumnType::Text, &Entry::name);
        rows.add("size", "Size", report::ColumnType::Bytes,
                 [](const Entry& entry) { return entry.isFolder ? std::nullopt : std::optional(entry.size); });
        const auto drawName = [&](std::size_t row) {
            const Entry& entry = (*entries)[row];
            text(entry.isFolder ? icon::kFolder : icon::kFile, entry.isFolder ? color::kAccent : color::kMuted);
            ImGui::SameLine();
            text(entry.name);
        };
        const auto isChosen = [&](std::size_t row) { return row == cursor_; };
        picked =
            table_.draw("entries", height, {rows.table(), {{"name", 0, drawName}, mutedColumn("size", 80)}, isChosen});
    } else {
        beginRegion("unreadable", {ImGui::GetContentRegionAvail().x, height});
        placeholder(entries_.error());
        ImGui::EndChild();
    }
    if (!entries_.current()) return std::nullopt;
    // The second half of a double click on a folder must not open what has taken its place.
    if (ImGui::GetIO().MouseClickedLastCount[0] > 1) picked.reset();
    if (std::exchange(entered_, false)) {
        if (!cursor_ && (infoOf(typed).exists() || !entries || entries->empty())) return choose(typed);
        picked = cursor_.value_or(0);
    }
    if (!picked) return std::nullopt;
    return choose(typed.parent_path() / (*entries)[*picked].name);
}

}  // namespace zs::ui
