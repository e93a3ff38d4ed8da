#pragma once

#include <filesystem>
#include <functional>

#include "ui/jobs.h"

namespace zs::ui {

/// Asks for a file's name, and writes it in the background. It replaces a file only when told to.
class SaveDialog {
public:
    /// Runs on another thread, so it must own all that it reads.
    using Contents = std::function<std::string(const std::stop_token&)>;

    void open(std::string title, std::string_view suggestedName, Contents contents);
    /// Call every frame.
    void draw(Workers& workers);

private:
    /// Returns whether the dialog is done.
    bool drawContents(Workers& workers);

    std::string title_;
    std::string typed_;
    Contents contents_;
    bool opening_ = false;
    std::string confirming_;  // the path that was found to exist
    std::string error_;
    std::unique_ptr<Computed<std::filesystem::path, bool>> writing_;
    std::filesystem::path target_;
};

}  // namespace zs::ui
