#pragma once

#include <imgui.h>

#include <cstdint>
#include <functional>
#include <span>

namespace zs::ui {

/// Puts RGBA pixels in a texture, in the place of the last ones. Whoever draws the frames sets it.
using PictureUploader = std::function<ImTextureID(std::span<const std::uint8_t> pixels, int width, int height)>;
void setPictureUploader(PictureUploader uploader);

/// An item that shows the pixels. There is one texture, so there is one picture in a frame.
void picture(std::span<const std::uint8_t> pixels, int width, int height);

}  // namespace zs::ui
