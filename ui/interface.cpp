#include "ui/interface.h"

#include <algorithm>
#include <cstdlib>

#include "core/io/memory.h"
#include "ui/shell/actions.h"
#include "ui/shell/bars.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/screens.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/pixel_row.h"
#include "ui/widgets/text.h"

namespace zs::ui {
namespace {

/// ImGui sizes popups, tables and scroll bars from the frame before, so a change takes a few to show in full.
constexpr int kSettlingFrames = 3;

/// ImGui does not check what it allocates, so a failure must throw.
ImGuiContext* createContext() {
    ImGui::SetAllocatorFunctions(
        [](std::size_t size, void*) {
            void* const bytes = std::malloc(std::max<std::size_t>(size, 1));
            return bytes != nullptr ? bytes : throw std::bad_alloc();
        },
        [](void* bytes, void*) { std::free(bytes); });
    return ImGui::CreateContext();
}

}  // namespace

Interface::Interface(std::filesystem::path settingsFile, std::function<void()> wake)
    : context_(createContext(), ImGui::DestroyContext), workspace_(std::move(settingsFile), std::move(wake)) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // blinking would keep an idle window drawing
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    setUpInput();
}

Interface::~Interface() { workspace_.save(true); }

void Interface::drop(const std::vector<std::string>& files) {
    if (!files.empty()) workspace_.open(FileSet::of(files));
    redraw();
}

Theme Interface::wantedTheme(const Screen& screen) const {
    const TimelineOptions& options = workspace_.settings.timeline;
    return {std::min(screen.scale * static_cast<float>(options.scalePercent) / 100, 6.0F), options.lightTheme,
            options.safeColors};
}

LanguageChoice Interface::wantedLanguage() const {
    const LanguageChoice chosen = workspace_.settings.timeline.language;
    return chosen == LanguageChoice::System ? languageOfLocale(systemLocale) : chosen;
}

void Interface::savePicture(std::string png) {
    workspace_.wantsPicture = false;
    exports_.save.open(tr("Save the view as PNG"), "zonescope.png",
                       [png = std::move(png)](const std::stop_token&) { return png; });
    settlingFrames_ = kSettlingFrames;
}

bool Interface::prepare(const Screen& screen) {
    if (chooseLanguage(wantedLanguage())) {
        if (workspace_.session) workspace_.session->outline.grow(*workspace_.session->trace);  // for its titles
        settlingFrames_ = kSettlingFrames + 1;
    }
    const Theme theme = wantedTheme(screen);
    if (std::exchange(theme_, theme) != theme) applyTheme(theme);
    const bool newFonts = fonts_.update(theme.scale);
    if (newFonts || screen.size.x != screen_.size.x || screen.size.y != screen_.size.y)
        settlingFrames_ = kSettlingFrames + 1;
    screen_ = screen;
    return newFonts;
}

ImDrawData& Interface::frame(float seconds) {
    const bool workEnded = workspace_.workers.collect();
    if (workEnded || workspace_.memoryInUse == 0) workspace_.memoryInUse = residentBytes();
    const bool captureMoved = workspace_.hasLiveNews();
    settlingFrames_ = workEnded || captureMoved || !input_.empty() ? kSettlingFrames : std::max(0, settlingFrames_ - 1);

    const Scratch::Use spill(workspace_.capture ? workspace_.capture->scratch() : nullptr);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = screen_.size;
    io.DeltaTime = std::max(seconds, 1e-4F);
    input_.deliver();
    pixelRows.beginFrame(screen_.size);
    ImGui::NewFrame();
    try {
        runPressedAction(workspace_);
        workspace_.update();
        drawWindow();
    } catch (const DamagedFile& damage) {
        giveUp(damage.what());
    } catch (const std::bad_alloc& error) {
        giveUp(whyNoMemory(error));
    }
    ImGui::Render();
    if (!wantsFrame()) workspace_.save(false);
    return *ImGui::GetDrawData();
}

void Interface::giveUp(const std::string& why) {
    abandonFrame();
    workspace_.resetView();
    // A capture cannot be opened again, so it is stopped and kept.
    if (workspace_.capture) {
        workspace_.capture->control().stop();
        workspace_.notice = why;
    } else {
        workspace_.closeDamaged(why);
    }
    settlingFrames_ = kSettlingFrames;
}

void Interface::drawWindow() {
    const TimelineOptions& options = workspace_.settings.timeline;
    timeStyle = {options.timeUnit, workspace_.session && !options.absoluteTimes ? workspace_.session->origin() : 0};

    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(screen_.size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("zonescope", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar(3);

    Rect rest{{0, 0}, screen_.size};
    if (workspace_.session) drawToolbar(workspace_, rest);
    drawCaptureBar(workspace_, rest);
    offersReload_ = workspace_.fileChanged();
    drawReloadOffer(workspace_, rest);
    drawConvertOffer(workspace_, rest);
    drawGlimpseBar(workspace_, rest);
    drawNotice(workspace_, rest);
    drawStatusBar(workspace_, rest);
    if (!connectForm_ && (!workspace_.session || workspace_.wantsAddress))
        connectForm_ = std::make_unique<ConnectForm>();
    if (workspace_.session) drawTraceView(workspace_, rest);
    else drawStartScreen(workspace_, *connectForm_, rest);
    if (workspace_.session && connectForm_ && !connectForm_->drawAsDialog(workspace_)) connectForm_.reset();
    workspace_.manual.draw(workspace_.notice);
    drawBrowser();
    palette_.draw(workspace_);
    exports_.save.isOpenTrace = [this](const std::filesystem::path& path) {
        return workspace_.session && workspace_.session->files.contains(path);
    };
    exports_.save.permissions = [this] {
        return workspace_.session ? workspace_.session->files.permissions() : std::filesystem::perms::all;
    };
    exports_.draw(workspace_.workers);
    drawDiscardQuestion(workspace_);
    workspace_.recordDialog.draw(workspace_);
    drawAbout(workspace_);
    drawKeyHelp(workspace_);
    ImGui::End();
}

void Interface::drawBrowser() {
    const std::shared_ptr<Session> session = workspace_.session;
    const bool adds = std::exchange(workspace_.wantsAnotherFile, false);
    if (std::exchange(workspace_.wantsFileBrowser, false) || adds) {
        addsFile_ = adds;
        browser_.open(adds ? tr("Add a trace to this timeline") : tr("Open a trace"), workspace_.settings.recentFiles,
                      tr("Open all traces here"));
    }
    const std::optional<std::filesystem::path> file = browser_.draw(workspace_.workers);
    if (!file) return;
    if (!addsFile_ || !session) return workspace_.open(*file);
    FileSet files = session->files;
    files.files.push_back({*file});
    workspace_.reload(std::move(files));
}

bool Interface::wantsFrame() const {
    if (exports_.busy() || workspace_.nextAction || workspace_.panels.waitsForClick() ||
        offersReload_ != workspace_.fileChanged() || theme_ != wantedTheme(screen_))
        return true;
    if (workspace_.hasLiveNews() || (connectForm_ && connectForm_->hasNews())) return true;
    if (workspace_.session && (workspace_.session->camera.moving() || workspace_.view->timeline.wantsFrame()))
        return true;
    return settlingFrames_ > 0 || !input_.empty() || fonts_.stale() || anythingHeld();
}

std::string Interface::title() const {
    return workspace_.session ? drawable(workspace_.session->title) + " – Zonescope" : "Zonescope";
}

}  // namespace zs::ui
