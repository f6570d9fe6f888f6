// Pictures as PNG files, which can be told from other people's.
#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace loopscope {

inline constexpr int png_channels = 3;

// The rows of `pixels` run from the bottom up, as OpenGL gives them.
std::string png_bytes(int width, int height, std::span<const char> pixels);

// False too for one that has since been saved by an image editor.
bool is_exported_png(const std::filesystem::path& file);

}  // namespace loopscope
