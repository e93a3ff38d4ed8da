#include "app/gl_renderer.h"

#include <backends/imgui_impl_opengl3.h>
#include <glad/gl.h>

#include "core/base/error.h"

namespace zs::app {

GlRenderer::GlRenderer(ui::Interface& interface) : interface_(interface) {
    if (!ImGui_ImplOpenGL3_Init("#version 330 core")) throw Error("OpenGL could not be loaded; install libgl1");
}

GlRenderer::~GlRenderer() { ImGui_ImplOpenGL3_Shutdown(); }

ImDrawData& GlRenderer::build(const ui::Interface::Screen& screen, float seconds) {
    if (interface_.prepare(screen) && hasDeviceObjects_) {
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
    ImGui_ImplOpenGL3_NewFrame();
    hasDeviceObjects_ = true;
    return interface_.frame(seconds);
}

void GlRenderer::draw(ImDrawData& frame) {
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(&frame);
}

}  // namespace zs::app
