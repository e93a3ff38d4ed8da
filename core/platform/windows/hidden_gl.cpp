#include "core/platform/desktop.h"
#include "core/platform/windows/win32.h"

namespace zs {

/// Windows gives a context only to a window, so there is one that is never shown.
struct HiddenGl::Context {
    HWND window = CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
    HDC surface = window != nullptr ? GetDC(window) : nullptr;
    HGLRC context = nullptr;

    Context() = default;
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() {
        wglMakeCurrent(nullptr, nullptr);
        wglDeleteContext(context);
        ReleaseDC(window, surface);
        DestroyWindow(window);
    }

    bool start() {
        const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                           .nVersion = 1,
                                           .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                           .iPixelType = PFD_TYPE_RGBA,
                                           .cColorBits = 24};
        if (surface == nullptr || SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format) == FALSE)
            return false;
        context = wglCreateContext(surface);  // of the newest version that the driver has
        return context != nullptr && wglMakeCurrent(surface, context) != FALSE;
    }
};

HiddenGl::HiddenGl() : context_(std::make_unique<Context>()) {
    if (!context_->start()) throw Error("drawing needs OpenGL 3.3; install the graphics card's driver");
}

HiddenGl::~HiddenGl() = default;

HiddenGl::Function HiddenGl::function(const char* name) {
    // The driver has the newer functions, and the system those of OpenGL 1.1.
    const PROC found = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return std::bit_cast<Function>(found != nullptr ? found : wglGetProcAddress(name));
}

}  // namespace zs
