#pragma once

#include <filesystem>

#include "desktop/window/surface.h"

namespace loopscope {

// Draws a screen off screen and saves it as PNG. `layout` is the smallest size at which it looks
// right; it is scaled to the picture. Throws Error if the file cannot be written.
void save_picture(Surface& surface, Screen& screen, PixelSize size, Point layout,
                  const std::filesystem::path& file);

}  // namespace loopscope
