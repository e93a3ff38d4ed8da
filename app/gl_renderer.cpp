#include "app/gl_renderer.h"

#include <fmt/core.h>
#include <glad/gl.h>
#include <imgui_impl_opengl3.h>
#include <stb_image_write.h>

#include <bit>

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/io/memory.h"
#include "ui/widgets/imgui_version.h"
#include "ui/widgets/picture.h"
#include "ui/widgets/pixel_row.h"
#include "ui/widgets/theme.h"

namespace zs::app {

void requireRoomForDriver() {
    constexpr std::uint64_t kNeeded = std::uint64_t{1} << 30;
    if (const std::uint64_t left = mappableBytes(); left < kNeeded)
        throw Error(fmt::format("drawing needs {} of address space, and `ulimit -v` or `ulimit -d` leaves {}",
                                formatBytes(kNeeded), formatBytes(left)));
}

GlRenderer::GlRenderer(ui::Interface& interface) : interface_(interface) {
    if (!ImGui_ImplOpenGL3_Init("#version 330 core"))
        throw Error("OpenGL could not be loaded; on Debian, install libgl1");
    glGenTextures(1, &picture_);
    ui::setPictureUploader([texture = picture_](std::span<const std::uint8_t> pixels, int width, int height) {
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        return std::bit_cast<ImTextureID>(std::uintptr_t{texture});
    });
    glGenTextures(1, &rows_);
    ui::pixelRows.texture = std::bit_cast<ImTextureID>(std::uintptr_t{rows_});
}

GlRenderer::~GlRenderer() {
    ui::setPictureUploader({});
    glDeleteTextures(1, &picture_);
    glDeleteTextures(1, &rows_);
    ImGui_ImplOpenGL3_Shutdown();
}

ImDrawData& GlRenderer::build(const ui::Interface::Screen& screen, float seconds) {
    if (interface_.prepare(screen) && hasDeviceObjects_) ui::uploadAtlas();
    ImGui_ImplOpenGL3_NewFrame();
    hasDeviceObjects_ = true;
    ImDrawData& frame = interface_.frame(seconds);
    uploadRows();
    return frame;
}

void GlRenderer::uploadRows() {
    const ui::PixelRows& rows = ui::pixelRows;
    if (rows.pixels.empty()) return;
    glBindTexture(GL_TEXTURE_2D, rows_);
    if (const std::pair size(rows.width, rows.height); std::exchange(rowsSize_, size) != size) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, rows.width, rows.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, rows.width, static_cast<int>(rows.pixels.size()) / rows.width, GL_RGBA,
                    GL_UNSIGNED_BYTE, rows.pixels.data());
}

void GlRenderer::draw(ImDrawData& frame) {
    const ImVec4 canvas = ImGui::ColorConvertU32ToFloat4(ui::color::kCanvas);
    glClearColor(canvas.x, canvas.y, canvas.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(&frame);
}

std::string GlRenderer::png(ImVec2 size) {
    const auto width = static_cast<int>(size.x);
    const auto height = static_cast<int>(size.y);
    constexpr int kChannels = 3;
    std::vector<unsigned char> pixels(static_cast<std::size_t>(width) * static_cast<std::size_t>(height) * kChannels);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    std::string file;
    const auto append = [](void* out, void* bytes, int count) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
    };
    stbi_flip_vertically_on_write(1);
    if (stbi_write_png_to_func(append, &file, width, height, kChannels, pixels.data(), width * kChannels) == 0)
        throw std::bad_alloc();
    return file;
}

}  // namespace zs::app
