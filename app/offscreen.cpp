#include "app/offscreen.h"

#include <glad/egl.h>
#include <glad/gl.h>

#include <array>

#include "app/gl_renderer.h"
#include "core/base/error.h"

namespace zs::app {
namespace {

/// Makes a context current on `display`, and loads OpenGL from it.
bool startContext(EGLDisplay display) {
    constexpr std::array<EGLint, 7> kVersion{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
    if (gladLoaderLoadEGL(display) == 0 || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) return false;
    EGLContext context = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, kVersion.data());
    return context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE &&
           gladLoadGL(eglGetProcAddress) != 0;
}

}  // namespace

Offscreen::Offscreen(int width, int height) {
    requireRoomForDriver();
    if (gladLoaderLoadEGL(EGL_NO_DISPLAY) != 0 && GLAD_EGL_MESA_platform_surfaceless != 0) {
        display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    }
    if (!startContext(display_))
        throw Error(
            "drawing with no display needs EGL with OpenGL 3.3; install libegl1, libegl-mesa0 and libgl1-mesa-dri");
    GLuint pixels = 0;
    GLuint target = 0;
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw Error("OpenGL cannot make a picture of that size");
}

Offscreen::~Offscreen() {
    // The display is the whole process's, so only the context goes.
    EGLContext context = eglGetCurrentContext();
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context);
}

}  // namespace zs::app
