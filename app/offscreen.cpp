#include "app/offscreen.h"

#include <glad/gl.h>

#include "app/gl_renderer.h"
#include "core/base/error.h"

namespace zs::app {

Offscreen::Offscreen(int width, int height) {
    requireRoomForDriver();
    context_.emplace();
    if (gladLoadGL(HiddenGl::function) < GLAD_MAKE_VERSION(3, 3))
        throw Error("drawing needs OpenGL 3.3, and the graphics driver's is older");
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

}  // namespace zs::app
