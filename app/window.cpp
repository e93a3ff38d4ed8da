#include "app/window.h"

#include <glad/gl.h>
// glad comes first, or GLFW would include the system's GL header.
#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/gl_renderer.h"
#include "app/glfw_input.h"
#include "core/base/error.h"
#include "core/io/files.h"
#include "core/live/capture_files.h"
#include "ui/widgets/file_browser.h"

namespace zs::app {
namespace {

std::string lastGlfwError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "unknown cause";
}

/// GLFW itself, and one window with a current context.
class Window {
public:
    Window() {
        requireRoomForDriver();
        glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);  // or a relative path would lead elsewhere
        if (glfwInit() == GLFW_FALSE) {
            throw Error(
                fmt::format("cannot open a window ({}). The commands in --help need no display; try zonescope info "
                            "FILE, or zonescope render FILE -o OUT.png",
                            lastGlfwError()));
        }
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, kSystem == System::Mac ? GLFW_TRUE : GLFW_FALSE);
        glfwWindowHint(GLFW_DEPTH_BITS, 0);
        glfwWindowHint(GLFW_STENCIL_BITS, 0);
        glfwWindowHintString(GLFW_X11_CLASS_NAME, "zonescope");
        glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "zonescope");
        GLFWmonitor* monitor = glfwGetPrimaryMonitor();
        const GLFWvidmode* screen = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
        // There the window then keeps its size in inches from monitor to monitor, and is asked for at a scale of 1.
        float scale = 1;
        if (kSystem == System::Windows && monitor != nullptr) {
            glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
            glfwGetMonitorContentScale(monitor, &scale, nullptr);
        }
        const auto mostOf = [&](int pixels) { return static_cast<int>(static_cast<float>(pixels) * 0.9F / scale); };
        handle_ = glfwCreateWindow(screen != nullptr ? mostOf(screen->width) : 1440,
                                   screen != nullptr ? mostOf(screen->height) : 900, "Zonescope", nullptr, nullptr);
        if (handle_ != nullptr) glfwMakeContextCurrent(handle_);
        if (handle_ == nullptr || gladLoadGL(glfwGetProcAddress) == 0) {
            const std::string cause = lastGlfwError();
            glfwTerminate();
            throw Error(
                fmt::format("the window needs OpenGL 3.3 ({}); {}", cause,
                            kSystem == System::Linux ? "try LIBGL_ALWAYS_SOFTWARE=1" : "update the graphics driver"));
        }
        glfwSetWindowSizeLimits(handle_, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
        glfwSwapInterval(1);
        cursors_[ImGuiMouseCursor_TextInput] = glfwCreateStandardCursor(GLFW_IBEAM_CURSOR);
        cursors_[ImGuiMouseCursor_ResizeEW] = glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR);
        cursors_[ImGuiMouseCursor_ResizeNS] = glfwCreateStandardCursor(GLFW_VRESIZE_CURSOR);
    }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() { glfwTerminate(); }

    [[nodiscard]] GLFWwindow* handle() const { return handle_; }

    [[nodiscard]] ui::Interface::Screen screen() const {
        int width = 0;
        int height = 0;
        float scale = 1;
        glfwGetFramebufferSize(handle_, &width, &height);
        glfwGetWindowContentScale(handle_, &scale, nullptr);
        return {{static_cast<float>(std::max(width, 1)), static_cast<float>(std::max(height, 1))},
                std::clamp(scale, 1.0F, 4.0F)};
    }

    void present(const std::string& title) {
        glfwSwapBuffers(handle_);
        if (title != title_) glfwSetWindowTitle(handle_, (title_ = title).c_str());
        const ImGuiMouseCursor cursor = std::max<ImGuiMouseCursor>(ImGui::GetMouseCursor(), 0);
        if (cursor != cursor_) glfwSetCursor(handle_, cursors_[static_cast<std::size_t>(cursor_ = cursor)]);
    }

private:
    GLFWwindow* handle_ = nullptr;
    std::array<GLFWcursor*, ImGuiMouseCursor_COUNT> cursors_{};
    ImGuiMouseCursor cursor_ = ImGuiMouseCursor_Arrow;
    std::string title_;
};

}  // namespace

void runWindow(const std::vector<std::string>& files, bool watches) {
    constexpr double kProgressInterval = 0.1;
    Window window;
    const std::filesystem::path config = configFolder();
    ui::Interface interface(config.empty() ? config : config / "settings.json", glfwPostEmptyEvent);
    connectInput(window.handle(), interface);
    ui::fileDialog = systemFileDialog();
    interface.systemLocale = userLocale();
    GlRenderer renderer(interface);
    interface.workspace().captures.folder = live::captureFolder();
    interface.workspace().watches = watches;
    if (!files.empty()) interface.workspace().open(FileSet::of(files));

    interface.redraw();
    for (double last = glfwGetTime(); !interface.workspace().wantsQuit;) {
        const bool idle = !interface.wantsFrame();
        if (!idle) glfwPollEvents();
        else if (interface.busy()) glfwWaitEventsTimeout(kProgressInterval);
        else glfwWaitEvents();
        rethrowInputFailure();
        if (glfwWindowShouldClose(window.handle()) == GLFW_TRUE) {
            glfwSetWindowShouldClose(window.handle(), GLFW_FALSE);
            interface.workspace().nextAction = &ui::Workspace::quit;
        }
        if (!interface.wantsFrame() && !interface.busy()) continue;

        const double now = glfwGetTime();
        GlRenderer::draw(renderer.build(window.screen(), static_cast<float>(now - std::exchange(last, now))));
        if (interface.wantsPicture()) interface.savePicture(GlRenderer::png(window.screen().size));
        window.present(interface.title());
    }
}

}  // namespace zs::app
