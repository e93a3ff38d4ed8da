#pragma once

#include <filesystem>
#include <vector>

#include "core/platform/desktop.h"
#include "ui/jobs.h"
#include "ui/widgets/list_table.h"

namespace zs::ui {

/// The window sets it where the system has a dialog for files, which then takes the place of ours.
inline FileDialog fileDialog = nullptr;

/// A dialog that picks a file. Its one field takes a path, and what follows the last slash filters the list.
class FileBrowser {
public:
    /// Starts beside the newest of `recentFiles`. With a `folderButton`, that button chooses the folder that is listed.
    void open(const char* title, std::span<const std::string> recentFiles, const char* folderButton = nullptr);
    /// Returns the file once it is chosen.
    std::optional<std::filesystem::path> draw(Workers& workers);

private:
    struct Entry {
        std::string name;
        bool isFolder = false;
        std::uintmax_t size = 0;
    };
    using ListKey = std::pair<std::string, unsigned>;

    static std::vector<Entry> list(const std::string& typed, const std::stop_token& stop);
    std::optional<std::filesystem::path> drawContents(Workers& workers);
    void moveCursor(std::size_t rows);
    /// Enters a folder, or returns a file.
    std::optional<std::filesystem::path> choose(const std::filesystem::path& path);

    std::filesystem::path folder_;  // the last that was entered
    std::string typed_;
    unsigned visits_ = 0;
    bool opening_ = false;
    std::optional<std::size_t> cursor_;  // the row that the arrow keys are on
    bool refocus_ = false;
    bool entered_ = false;
    Computed<ListKey, std::vector<Entry>> entries_;
    ListTable table_;
    const char* title_ = "";
    const char* folderButton_ = nullptr;
};

}  // namespace zs::ui
