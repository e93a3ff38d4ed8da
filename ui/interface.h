#pragma once

#include <imgui.h>

#include "ui/input.h"
#include "ui/shell/palette.h"
#include "ui/widgets/exports.h"
#include "ui/widgets/file_browser.h"
#include "ui/widgets/fonts.h"

namespace zs::ui {

class ConnectForm;

/// The whole interface: input events go in and draw lists come out. It knows no window and no GL, so the
/// window, `render` and the tests all run the same code. It owns the ImGui context; there is one at a time.
class Interface {
public:
    struct Screen {
        ImVec2 size;  ///< In pixels.
        float scale = 1;
    };

    /// See Workspace for the arguments.
    Interface(std::filesystem::path settingsFile, std::function<void()> wake);
    ~Interface();

    [[nodiscard]] Workspace& workspace() { return workspace_; }
    void push(const InputEvent& event) { input_.push(event); }
    /// Files dropped on the window.
    void drop(const std::vector<std::string>& files);
    /// Asks for a frame although nothing has changed, as when the window is uncovered.
    void redraw() { settlingFrames_ = std::max(settlingFrames_, 1); }

    /// Call before each frame. True means that the font atlas is new, and must be uploaded again.
    bool prepare(const Screen& screen);
    /// Builds a frame, `seconds` after the last. Clear to color::kCanvas before drawing it: software GL does that far
    /// quicker than it fills a rectangle.
    ImDrawData& frame(float seconds);

    /// Whether another frame would differ even if no event came. While it is false, draw nothing.
    [[nodiscard]] bool wantsFrame() const;
    /// Whether background work is under way. `wake` is called when some ends.
    [[nodiscard]] bool busy() const { return workspace_.workers.busy(); }
    [[nodiscard]] std::string title() const;
    /// Whether the user has asked for the frame that was just built as a picture. Answer with savePicture().
    [[nodiscard]] bool wantsPicture() const { return workspace_.wantsPicture && settlingFrames_ == 0; }
    void savePicture(std::string png);

    std::string systemLocale;  ///< The window sets it. Without it, the language is English unless one is chosen.

private:
    [[nodiscard]] LanguageChoice wantedLanguage() const;
    [[nodiscard]] Theme wantedTheme(const Screen& screen) const;
    /// Ends a frame that an exception has cut short.
    void giveUp(const std::string& why);
    void drawWindow();
    void drawBrowser();

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    Fonts fonts_;
    InputQueue input_;
    Exports exports_;
    Workspace workspace_;
    Palette palette_;
    bool addsFile_ = false;  // what the browser is open for
    bool offersReload_ = false;
    Theme theme_;
    FileBrowser browser_;
    std::unique_ptr<ConnectForm> connectForm_;  // while it shows
    Screen screen_{.scale = 0};
    int settlingFrames_ = 0;
};

}  // namespace zs::ui
