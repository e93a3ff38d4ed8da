#include "ui/widgets/picture.h"

#include <algorithm>

#include "ui/widgets/probe.h"
#include "ui/widgets/theme.h"

namespace zs::ui {
namespace {
PictureUploader upload;
}

void setPictureUploader(PictureUploader uploader) { upload = std::move(uploader); }

void picture(std::span<const std::uint8_t> pixels, int width, int height) {
    if (pixels.empty()) return;
    const float zoom = px(320) / static_cast<float>(std::max(width, height));
    ImGui::Image(upload ? upload(pixels, width, height) : ImTextureID(),
                 {static_cast<float>(width) * zoom, static_cast<float>(height) * zoom});
    Probe::recordLastItem("picture");
}

}  // namespace zs::ui
