#include <glad/egl.h>

#include <array>

#include "core/base/error.h"
#include "core/platform/desktop.h"

namespace zs {

struct HiddenGl::Context {
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLContext context = EGL_NO_CONTEXT;

    bool start() {
        constexpr std::array<EGLint, 7> kVersion{
            EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        if (gladLoaderLoadEGL(EGL_NO_DISPLAY) == 0 || GLAD_EGL_MESA_platform_surfaceless == 0) return false;
        display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
        if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
        if (gladLoaderLoadEGL(display) == 0 || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) return false;
        context = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, kVersion.data());
        return context != EGL_NO_CONTEXT &&
               eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
    }
};

HiddenGl::HiddenGl() : context_(std::make_unique<Context>()) {
    if (!context_->start())
        throw Error(
            "drawing with no display needs EGL with OpenGL 3.3; install libegl1, libegl-mesa0 and libgl1-mesa-dri");
}

HiddenGl::~HiddenGl() {
    // The display is the whole process's, so only the context goes.
    eglMakeCurrent(context_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(context_->display, context_->context);
}

HiddenGl::Function HiddenGl::function(const char* name) { return eglGetProcAddress(name); }

}  // namespace zs
