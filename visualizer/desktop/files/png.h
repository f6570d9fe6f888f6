// Pictures as PNG files, which can be told from other people's.
#pragma once

#include <filesystem>
#include <string>

#include "course/text/image_file.h"

namespace loopscope {

std::string png_bytes(const Bitmap& bitmap);

// False too for one that has since been saved by an image editor.
bool is_exported_png(const std::filesystem::path& file);

}  // namespace loopscope
