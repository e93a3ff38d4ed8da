#pragma once

#include <filesystem>
#include <functional>

#include "core/io/progress.h"
#include "ui/jobs.h"

namespace zs::ui {

/// Asks for a file's name, and writes it in the background. It replaces a file only when told to.
class SaveDialog {
public:
    // These two run on another thread, so they must own all that they read.
    using Contents = std::function<std::string(const std::stop_token&)>;
    /// Returns a remark for the user, or nothing.
    using Write = std::function<std::string(const std::filesystem::path&, const std::stop_token&, Progress&)>;

    struct Request {
        std::string title;
        std::filesystem::path suggested;  ///< If relative, in the folder that was last saved to.
        Write write;
        std::function<void()> drawOptions;
        std::function<void(const std::filesystem::path&)> saved;
        std::function<bool()> mayReplaceTrace;
    };

    void open(Request request);
    void open(std::string title, std::string_view suggestedName, Contents contents);
    /// Call every frame.
    void draw(Workers& workers);
    /// The name of the file that was saved since the last click; empty if none was.
    [[nodiscard]] const std::string& justSaved() const { return justSaved_; }

    /// Such a file is refused, unless the request allows it.
    std::function<bool(const std::filesystem::path&)> isOpenTrace;
    /// What a new file may allow at most, so that pictures and tables of a private trace are private.
    std::function<std::filesystem::perms()> permissions = [] { return std::filesystem::perms::all; };

private:
    /// Returns whether the dialog is done.
    bool drawContents(Workers& workers);
    /// Asks in the system's dialog, and returns whether a name was chosen.
    bool browse();
    bool update(Workers& workers);

    Request request_;
    std::string typed_;
    bool opening_ = false;
    std::string confirming_;  // the path that was found to exist
    std::string error_;
    std::string remark_;
    std::string justSaved_;
    std::unique_ptr<Computed<std::filesystem::path, std::string>> writing_;
    std::shared_ptr<Progress> progress_;
    std::filesystem::path target_;
};

}  // namespace zs::ui
