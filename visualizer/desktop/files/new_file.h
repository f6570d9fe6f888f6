#pragma once

#include <filesystem>
#include <string_view>

namespace loopscope {

// Writes a file that did not exist: `wanted`, or failing that "NAME-2.EXT" and so on. Returns its
// full path. Throws Error, and leaves nothing behind, if it cannot.
std::filesystem::path write_new_file(const std::filesystem::path& wanted, std::string_view bytes);

}  // namespace loopscope
